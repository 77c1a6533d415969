package io.tracklight.connector.upsert;

import static io.tracklight.connector.upsert.Buses.TIMED;
import static io.tracklight.connector.upsert.Buses.UNTIMED;
import static io.tracklight.connector.upsert.Buses.bus;
import static org.assertj.core.api.Assertions.assertThat;

import io.tracklight.data.Batch;
import io.tracklight.data.Schema;
import io.tracklight.node.Sender;
import io.tracklight.node.SenderPlan;
import io.tracklight.node.TaskContext;
import io.tracklight.testkit.Batches;
import io.tracklight.testkit.RecordingOutput;
import io.tracklight.testkit.RecordingTask;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** What a sender that keeps one record for each feature promises. Each test has a table or index of its own. */
public abstract class NewestRecordContract {
    private final RecordingOutput output = new RecordingOutput();

    protected abstract SenderPlan plan(Schema schema) throws Exception;

    /** The field {@code stop} of each stored record, by its ID. */
    protected abstract Map<String, String> stops() throws Exception;

    /** Makes the destination refuse some stop, and returns it. */
    protected abstract String refusedStop() throws Exception;

    private void run(Schema schema, TaskContext task, Batch... batches) throws Exception {
        try (Sender sender = plan(schema).factory().open(task)) {
            for (Batch batch : batches) {
                sender.send(batch, output);
            }
        }
    }

    private void run(Schema schema, Batch... batches) throws Exception {
        run(schema, new RecordingTask(), batches);
    }

    @Test
    void replayWithNoEventTimeChangesNothingEvenAfterARestart() throws Exception {
        Batch first = Buses.from(9, bus("a", "first", 0), bus("b", "first", 0));
        run(UNTIMED, first, Buses.from(11, bus("a", "second", 0), bus("a", "third", 0)), first);
        assertThat(stops()).isEqualTo(Map.of("a", "third", "b", "first"));

        run(UNTIMED, first, Buses.from(11, bus("a", "second", 0)));
        assertThat(stops()).isEqualTo(Map.of("a", "third", "b", "first"));

        run(UNTIMED, Buses.from(300, bus("a", "fourth", 0)));
        assertThat(stops()).containsEntry("a", "fourth");
    }

    @Test
    void freshStartWritesAgainFromTheFirstLine() throws Exception {
        run(UNTIMED, Buses.from(1000, bus("a", "yesterday's file", 0)));
        run(UNTIMED, Buses.afterAFreshStart(), Buses.from(1, bus("a", "today's file", 0)));
        assertThat(stops()).containsEntry("a", "today's file");
    }

    @Test
    void eventTimeDecidesAndThenThePlace() throws Exception {
        run(
                TIMED,
                Buses.from(1, bus("a", "newest", 9), bus("a", "late", 3), bus("b", "exit", 5)),
                Buses.from(4, bus("b", "enter", 5)));
        run(TIMED, Buses.from(3, bus("b", "exit", 5)));
        run(TIMED, Buses.afterAFreshStart(), Buses.from(5, bus("a", "later still", 4)));
        assertThat(stops()).isEqualTo(Map.of("a", "newest", "b", "enter"));
    }

    @Test
    void writerThatWasGivenUpOnCannotPutAnOlderRecordBack() throws Exception {
        try (Sender stale = plan(UNTIMED).factory().open(new RecordingTask())) {
            stale.send(Buses.from(1, bus("a", "first", 0)), output);
            run(UNTIMED, Buses.from(2, bus("a", "second", 0), bus("a", "third", 0)));
            stale.send(Buses.from(2, bus("a", "second", 0)), output);
            assertThat(stops()).containsEntry("a", "third");
            stale.send(Buses.from(4, bus("a", "fourth", 0)), output);
            assertThat(stops()).containsEntry("a", "fourth");
        }
    }

    @Test
    void recordsThatCannotBeOrderedAreDeadLetters() throws Exception {
        run(
                TIMED,
                Buses.from(
                        1,
                        bus("a", "good", 0),
                        bus(null, "no ID", 1),
                        Batches.row("a", "no time", 1.0, 2.0, null),
                        bus("a", "far ahead", 2_000_000_000)),
                Buses.from(5, bus(null, "a batch with nothing to write", 1)));
        assertThat(stops()).isEqualTo(Map.of("a", "good"));
        assertThat(output.reasons())
                .containsExactly("no feature ID", "no event time", "time too far ahead", "no feature ID");
    }

    @Test
    void refusedRecordLeavesTheOneBeforeItInPlace() throws Exception {
        String refused = refusedStop();
        run(
                UNTIMED,
                Buses.from(1, bus("a", "good", 0), bus("b", "other", 0), bus("a", refused, 0), bus("c", "last", 0)));
        assertThat(stops()).isEqualTo(Map.of("a", "good", "b", "other", "c", "last"));
        assertThat(output.rejected())
                .extracting(RecordingOutput.Rejected::place)
                .containsExactly("test line 3");
    }

    @Test
    void textStaysText() throws Exception {
        String id = "a\"}}\n{\"delete\":{\"_id\":\"b\"}}\n/../?";
        String stop = "'); DROP TABLE buses; -- \\ \"\n北京 ?";
        run(UNTIMED, Buses.from(1, bus("b", "kept", 0), bus(id, "first", 0)));
        run(UNTIMED, Buses.from(3, bus(id, stop, 0)));
        assertThat(stops()).isEqualTo(Map.of("b", "kept", id, stop));
    }
}
