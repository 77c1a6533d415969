package io.tracklight.dryrun;

import io.tracklight.node.Ledger;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/** A ledger that lasts as long as its task's context, and so through the restarts of a test. */
public final class MemoryLedger implements Ledger {
    private final Map<String, Long> entries = new LinkedHashMap<>();

    @Override
    public Map<String, Long> entries() {
        return Collections.unmodifiableMap(entries);
    }

    @Override
    public void put(String key, long time) {
        forget(key);
        entries.put(key, time);
    }

    @Override
    public void forget(String key) {
        entries.remove(key);
    }

    @Override
    public void sync() {}
}
