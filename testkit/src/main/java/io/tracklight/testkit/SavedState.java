package io.tracklight.testkit;

import io.tracklight.data.Bytes;
import io.tracklight.data.BytesReader;
import io.tracklight.node.StateSpec;
import io.tracklight.node.Stateful;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/** One task's part of a checkpoint. */
public record SavedState(byte[] header, List<Entry> entries) {
    /** One key with its value. */
    public record Entry(byte[] key, Bytes value) {}

    public static SavedState of(Stateful node) {
        Bytes header = new Bytes(16);
        node.saveHeader(header);
        List<Entry> entries = new ArrayList<>();
        node.saveEntries((key, from, length) -> {
            Bytes value = new Bytes(16);
            entries.add(new Entry(Arrays.copyOfRange(key, from, from + length), value));
            return value;
        });
        return new SavedState(header.toArray(), entries);
    }

    public void restoreInto(Stateful node) {
        Stateful.Loader loader = node.restore(new BytesReader(header));
        for (Entry entry : entries) {
            loader.load(
                    entry.key(),
                    0,
                    entry.key().length,
                    new BytesReader(entry.value().toArray()));
        }
    }

    /** Each entry in the words of {@code tracklight state}. */
    public List<String> describe(StateSpec spec) {
        Function<BytesReader, String> describer = spec.describer().under(new BytesReader(header));
        return entries.stream()
                .map(entry -> describer.apply(new BytesReader(entry.value().toArray())))
                .toList();
    }
}
