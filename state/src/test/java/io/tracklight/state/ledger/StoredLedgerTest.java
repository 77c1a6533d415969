package io.tracklight.state.ledger;

import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;

import io.tracklight.node.Ledger;
import io.tracklight.state.StateFolder;
import io.tracklight.state.store.MemoryStore;
import io.tracklight.store.Store;
import java.io.IOException;
import java.time.Instant;
import java.util.Arrays;
import java.util.Map;
import org.junit.jupiter.api.Test;

class StoredLedgerTest {
    private static final String FOLDER = StateFolder.ledger("sms");

    private final Store store = new MemoryStore();

    private StoredLedger open() throws IOException {
        return new StoredLedger(store, "sms");
    }

    @Test
    void whatWasSyncedOutlastsACrashInTheOrderLastPut() throws IOException {
        Ledger ledger = open();
        ledger.put("a", 1);
        ledger.put("北京", 2);
        ledger.sync();
        ledger.put("a", 3);
        ledger.sync();
        ledger.put("never synced", 4);

        assertThat(open().entries()).containsExactly(entry("北京", 2L), entry("a", 3L));
        assertThat(new StoredLedger(store, "other").entries()).isEmpty();
    }

    @Test
    void fileCutAnywhereKeepsItsWholeEntriesAndTheNextRunGoesOn() throws IOException {
        Ledger first = open();
        first.put("a", 1);
        first.sync();
        long firstEnd = store.size(FOLDER + "/1");
        first.put("b", 2);
        first.sync();
        byte[] whole = store.get(FOLDER + "/1");

        for (int length = 0; length < whole.length; length++) {
            store.delete(FOLDER);
            store.put(FOLDER + "/1", Arrays.copyOf(whole, length), false);
            Ledger next = open();
            next.put("c", 3);
            next.sync();

            assertThat(open().entries()).isEqualTo(length < firstEnd ? Map.of("c", 3L) : Map.of("a", 1L, "c", 3L));
        }
    }

    @Test
    void forgottenEntriesDoNotPileUp() throws IOException {
        Ledger ledger = open();
        for (int i = 0; i < 10_000; i++) {
            ledger.forget("key" + (i - 1));
            ledger.put("key" + i, i);
            ledger.sync();
        }

        assertThat(store.list(FOLDER)).hasSize(1);
        assertThat(open().entries()).containsKey("key9999").hasSizeLessThan(1100);
    }

    @Test
    void startingOverSetsItAside() throws IOException {
        Ledger ledger = open();
        ledger.put("a", 1);
        ledger.sync();

        StateFolder.setAside(store, Instant.EPOCH);

        assertThat(open().entries()).isEmpty();
    }
}
