package io.tracklight.bolts;

import static org.assertj.core.api.Assertions.assertThat;

import io.tracklight.data.Batch;
import io.tracklight.data.Bytes;
import io.tracklight.data.BytesReader;
import io.tracklight.data.Field;
import io.tracklight.data.FieldType;
import io.tracklight.data.Role;
import io.tracklight.data.Schema;
import io.tracklight.node.Operator;
import io.tracklight.node.OperatorPlan;
import io.tracklight.node.Routing;
import io.tracklight.node.StateSpec;
import io.tracklight.node.Stateful;
import io.tracklight.testkit.Batches;
import io.tracklight.testkit.RecordingOutput;
import io.tracklight.testkit.RecordingTask;
import io.tracklight.testkit.SavedState;
import io.tracklight.time.Timing;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class TimingTest {
    private static final Schema SCHEMA = Schema.of(
                    new Field("id", FieldType.TEXT), new Field("time", FieldType.DATETIME))
            .withRole(Role.ID, 0)
            .withRole(Role.TIME, 1);

    private final RecordingOutput out = new RecordingOutput();

    private static final class PassOn implements Operator, Stateful {
        @Override
        public void process(Batch batch, Output out) {
            out.emit(batch);
        }

        @Override
        public void saveHeader(Bytes header) {}

        @Override
        public void saveEntries(Entries entries) {}

        @Override
        public Loader restore(BytesReader header) {
            return (key, from, length, value) -> {};
        }
    }

    private static Operator open(boolean sorted) {
        OperatorPlan plan = new OperatorPlan(
                SCHEMA, Routing.BY_ID, new StateSpec("id", header -> value -> ""), task -> new PassOn());
        return new Timing(false, sorted).apply(plan, SCHEMA).factory().open(new RecordingTask());
    }

    private static Operator restarted(Operator old, boolean sorted) {
        Operator operator = open(sorted);
        SavedState.of((Stateful) old).restoreInto((Stateful) operator);
        return operator;
    }

    private static Batch records(long firstLine, long watermark, long... times) {
        List<List<Object>> rows =
                LongStream.of(times).mapToObj(time -> Batches.row("bus", time)).toList();
        long[] watermarks = new long[times.length];
        Arrays.fill(watermarks, watermark);
        return Batches.of(SCHEMA, firstLine, Batches.INTAKE, rows).withWatermarks(watermarks);
    }

    private List<Object> times() {
        return out.rows(SCHEMA).stream()
                .<Object>map(row -> ChronoUnit.MICROS.between(Instant.EPOCH, (Instant) row.get(1)))
                .toList();
    }

    @Test
    void recordsWaitForTheWatermarkAndALateOneTakesItsPlaceThere() {
        Operator operator = open(true);
        operator.process(records(1, 0, 30, 10, 20), out);
        operator.advance(20, out);
        assertThat(times()).containsExactly(10L);

        operator.process(records(4, 25, 5, 40), out);
        operator.finish(out);

        assertThat(times()).containsExactly(10L, 20L, 5L, 30L, 40L);
    }

    @Test
    void shuffledInputComesOutSortedWithItsEventIdsThroughRestarts() {
        SplittableRandom random = new SplittableRandom(3);
        List<String> eventIds = new ArrayList<>();
        Operator operator = open(true);
        for (int now = 0; now < 3000; now += 30) {
            Batch batch = records(
                    now, now, random.longs(random.nextInt(30), now, now + 200).toArray());
            eventIds.addAll(Batches.eventIds(batch));
            operator.process(batch, out);
            operator.advance(now, out);
            operator = random.nextInt(4) == 0 ? restarted(operator, true) : operator;
        }
        operator.finish(out);

        assertThat(times().stream().map(Long.class::cast).toList()).isSorted();
        assertThat(out.eventIds()).containsExactlyInAnyOrderElementsOf(eventIds);
    }

    @Test
    void longStretchesKeepTheirPlaceAmongShortOnes() {
        Operator operator = open(true);
        operator.process(records(1, 0, LongStream.range(0, 1000).map(i -> 2 * i).toArray()), out);
        operator.process(records(2000, 0, 1, 3, 1001, 1999), out);

        operator.finish(out);

        assertThat(times().stream().map(Long.class::cast).toList())
                .hasSize(1004)
                .isSorted();
    }

    @Test
    void recordsHeldByAnEarlierRunComeFirstOnceSortingIsOff() {
        Operator sorting = open(true);
        sorting.process(records(1, 0, 20, 10), out);

        restarted(sorting, false).process(records(3, 0, 5), out);

        assertThat(times()).containsExactly(10L, 20L, 5L);
    }

    @Test
    void aRecordFromTheFarFutureIsRejected() {
        open(false).process(records(1, 0, 1, Long.MAX_VALUE / 2), out);

        assertThat(times()).containsExactly(1L);
        assertThat(out.reasons()).containsExactly("time too far ahead");
    }
}
