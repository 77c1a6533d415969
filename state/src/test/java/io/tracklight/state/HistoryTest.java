package io.tracklight.state;

import static org.assertj.core.api.Assertions.assertThat;

import io.tracklight.state.store.MemoryStore;
import io.tracklight.store.Store;
import java.io.IOException;
import java.time.Instant;
import org.junit.jupiter.api.Test;

class HistoryTest {
    @Test
    void lastsUntilTheStateIsSetAside() throws IOException {
        Store store = new MemoryStore();
        long first = History.of(store);
        assertThat(History.of(store)).isEqualTo(first);
        StateFolder.setAside(store, Instant.EPOCH);
        assertThat(History.of(store)).isNotEqualTo(first);
    }
}
