package io.tracklight.spouts;

import static org.assertj.core.api.Assertions.assertThat;

import io.tracklight.state.store.MemoryStore;
import io.tracklight.store.Store;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class ReadAheadTest {
    private final Store store = new MemoryStore();

    private ReadAhead attempt() throws IOException {
        return new ReadAhead(store, "Feed", 0, 1);
    }

    @Test
    void aReplayLastsUntilItHasPassedTheBoundOrDrainedItsSource() throws IOException {
        attempt().note(100);

        ReadAhead replay = attempt();
        replay.note(99);
        assertThat(replay.isPassed(false, true)).isFalse();
        replay.note(101);
        assertThat(replay.isPassed(false, false))
                .as("where a count tells nothing")
                .isFalse();
        assertThat(replay.isPassed(false, true)).isTrue();
        assertThat(attempt().isPassed(true, false)).isTrue();
    }

    @Test
    void aCheckpointInTheMiddleOfAReplayKeepsTheBound() throws IOException {
        attempt().note(100);
        ReadAhead replay = attempt();
        replay.note(1);

        replay.marked();
        replay.committed();

        assertThat(ReadAhead.bound(store, "Feed")).isGreaterThanOrEqualTo(99);
    }

    @Test
    void aCleanStopLeavesNothingToReplay() throws IOException {
        ReadAhead first = attempt();
        first.note(100);

        first.marked();
        first.committed();

        assertThat(attempt().isPassed(false, false)).isTrue();
    }
}
