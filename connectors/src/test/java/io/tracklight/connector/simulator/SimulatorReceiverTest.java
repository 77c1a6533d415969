package io.tracklight.connector.simulator;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.tracklight.connector.ReceiverRun;
import io.tracklight.geo.Spot;
import io.tracklight.node.Receiver;
import io.tracklight.node.ReceiverPlan;
import io.tracklight.testkit.Planned;
import io.tracklight.testkit.Planning;
import io.tracklight.testkit.RecordingTask;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class SimulatorReceiverTest {
    private static Planned<ReceiverPlan> plan(String keys) {
        return Planning.here().receiver(new SimulatorReceiver(), "{" + keys.replace('\'', '"') + "}");
    }

    private static List<List<@Nullable Object>> once(String keys) throws IOException {
        ReceiverPlan plan = plan(keys).plan();
        try (ReceiverRun run = new ReceiverRun(plan, RecordingTask.runningOnce(), Map.of())) {
            return run.finish().output().rows(plan.reading().schema());
        }
    }

    private static double number(List<@Nullable Object> row, int column) {
        return (Double) requireNonNull(row.get(column));
    }

    private static Spot spot(List<@Nullable Object> row) {
        return new Spot().moveTo(number(row, 1), number(row, 2));
    }

    @Test
    void aRunOnceIsFiniteAndTheSeedDecidesIt() throws IOException {
        List<List<@Nullable Object>> rows = once("");
        assertThat(rows).hasSize(1000).isEqualTo(once("'seed':1")).isNotEqualTo(once("'seed':2"));
        assertThat(rows.get(11).get(0)).isEqualTo("sim-2");
        assertThat(rows.get(11).get(3)).isEqualTo(Instant.parse("2024-01-01T00:00:01Z"));
        assertThat(spot(rows.get(1)).metresTo(spot(rows.get(11)))).isCloseTo(50 / 3.6, within(0.05));
    }

    @Test
    void objectsStayInABoxAcrossTheAntimeridian() throws IOException {
        List<List<@Nullable Object>> rows = once("'box':[179.9,0,-179.9,0.1],'period':'1m'");
        assertThat(rows)
                .allMatch(row -> Math.abs(number(row, 1)) >= 179.9 && Math.abs(number(row, 1)) <= 180)
                .allMatch(row -> number(row, 2) >= 0 && number(row, 2) <= 0.1)
                .anyMatch(row -> number(row, 1) < 0)
                .anyMatch(row -> number(row, 1) > 0);
    }

    @Test
    void objectsGoThereAndBackOrRound() throws IOException {
        // A degree of the equator each hour.
        String pace = "'objects':1,'speed':111.31949079327357,'period':'1h','reports':6,";
        assertThat(once(pace + "'routes':[[[178.5,0],[178.5,0],[-179.5,0]]]"))
                .map(row -> number(row, 1))
                .containsExactly(178.5, 179.5, -179.5, 179.5, 178.5, 179.5);
        assertThat(once(pace + "'routes':[[[0,0],[1,0],[-1,0],[0,0]]]"))
                .map(row -> number(row, 1))
                .containsExactly(0.0, 1.0, 0.0, -1.0, 0.0, 1.0);
    }

    @Test
    void aRestartGoesOnWithTheSameRecordsAndEventIds() throws IOException {
        ReceiverPlan plan = plan("").plan();
        try (ReceiverRun whole = new ReceiverRun(plan, RecordingTask.runningOnce(), Map.of());
                ReceiverRun broken = new ReceiverRun(plan, RecordingTask.runningOnce(), Map.of())) {
            while (broken.poll(37) != Receiver.Progress.FINISHED) {
                broken.restart();
            }
            assertThat(broken.lines()).isEqualTo(whole.finish().lines());
            assertThat(broken.output().eventIds())
                    .isEqualTo(whole.output().eventIds())
                    .doesNotHaveDuplicates();
        }
    }

    @Test
    void aPacedRunSavesItsStartFirstAndThenWaitsForEachPeriod() throws IOException {
        try (ReceiverRun run = new ReceiverRun(plan("'period':'1h'").plan(), new RecordingTask(), Map.of())) {
            assertThat(run.poll(100)).isEqualTo(Receiver.Progress.SAVE_FIRST);
            run.checkpoint();
            run.poll(100);
            assertThat(run.poll(100)).isEqualTo(Receiver.Progress.IDLE);
            assertThat(run.lines()).hasSize(10);
        }
    }

    @Test
    void refusesGroundThatIsNone() {
        assertThat(plan("'box':[1,2,1,3]").errors()).containsExactly("`box` has no area");
        assertThat(plan("'box':[50,100,51,101]").errors())
                .singleElement()
                .asString()
                .contains("out of the range");
        assertThat(plan("'routes':[[[1,1],[1,1]]]").errors()).containsExactly("a route needs two different positions");
        assertThat(plan("'startTime':'noon'").errors()).containsExactly("`noon` is no time");
    }
}
