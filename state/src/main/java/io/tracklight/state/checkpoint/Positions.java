package io.tracklight.state.checkpoint;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tracklight.data.Bytes;
import io.tracklight.data.BytesReader;
import io.tracklight.node.Stateful;
import java.util.HashMap;
import java.util.Map;

/** A receiver task's positions, in the form of any other state. */
public record Positions(Map<String, byte[]> byName) implements Stateful {
    /** Starts the name under which a task's clock is saved beside them. No file or partition can be named so. */
    public static final String CLOCK_PREFIX = "\0clock ";

    /** The positions that are the receiver's own. */
    public static Map<String, byte[]> withoutClocks(Map<String, byte[]> positions) {
        Map<String, byte[]> own = new HashMap<>(positions);
        own.keySet().removeIf(name -> name.startsWith(CLOCK_PREFIX));
        return own;
    }

    @Override
    public void saveHeader(Bytes header) {}

    @Override
    public void saveEntries(Entries entries) {
        byName.forEach((name, position) -> {
            byte[] key = name.getBytes(UTF_8);
            entries.add(key, 0, key.length).appendBlock(position);
        });
    }

    @Override
    public Loader restore(BytesReader header) {
        return (key, from, length, value) -> byName.put(new String(key, from, length, UTF_8), value.readBlock());
    }
}
