package io.tracklight.time;

import io.tracklight.data.Batch;
import io.tracklight.data.BatchCodec;
import io.tracklight.data.Bytes;
import io.tracklight.data.BytesReader;
import io.tracklight.data.Keys;
import io.tracklight.data.Schema;
import io.tracklight.data.TextColumn;
import io.tracklight.node.NodeFailure;
import io.tracklight.node.Operator;
import io.tracklight.node.StateSpec;
import io.tracklight.node.Stateful;
import io.tracklight.node.StoredVersion;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Stands between the runtime and an operator that follows time, as {@link Timing} describes. */
final class TimedOperator implements Operator, Stateful {
    private static final int VERSION = 1;
    private static final byte INNER_ENTRY = 0;
    private static final byte HELD_RECORD = 1;

    private final Operator inner;
    private final Timing timing;
    private final EventTimes times;
    private final int[] keyColumns;
    /** The columns that held records have, in a user's words. */
    private final String layout;

    private final TimeSorter sorter = new TimeSorter();
    private long watermark = EventTimes.NEVER;

    TimedOperator(Operator inner, Timing timing, Schema input, int[] keyColumns) {
        this.inner = inner;
        this.timing = timing;
        this.times = new EventTimes(input);
        this.keyColumns = keyColumns;
        this.layout = input.fields().stream().map(field -> field.type().name()).collect(Collectors.joining(", "));
    }

    @Override
    public void process(Batch arrived, Output out) {
        Batch batch = times.admit(arrived, out);
        if (timing.timers() || timing.sorted()) {
            batch = batch.withWatermarks(watermarks(batch));
        }
        if (timing.sorted()) {
            sorter.hold(batch);
        } else {
            // What an earlier run held back, before the model stopped sorting.
            release(Long.MAX_VALUE, out);
            inner.process(batch, out);
        }
    }

    private long[] watermarks(Batch batch) {
        long[] watermarks = new long[batch.size()];
        for (int row = 0; row < watermarks.length; row++) {
            // A source that was quiet may have fallen behind the others.
            watermarks[row] = Math.max(watermark, batch.watermark(row));
            if (timing.sorted() && times.has(batch, row)) {
                watermarks[row] = Math.max(watermarks[row], times.of(batch, row));
            }
        }
        return watermarks;
    }

    @Override
    public void broadcast(String input, Batch batch, Output out) {
        inner.broadcast(input, batch, out);
    }

    @Override
    public boolean hasPendingChange() {
        return inner.hasPendingChange();
    }

    @Override
    public void applyChange() {
        inner.applyChange();
    }

    @Override
    public void advance(long reached, Output out) {
        if (reached > watermark) {
            watermark = reached;
            release(reached, out);
            if (timing.timers()) {
                inner.advance(reached, out);
            }
        }
    }

    @Override
    public void finish(Output out) {
        release(Long.MAX_VALUE, out);
        inner.finish(out);
    }

    private void release(long before, Output out) {
        for (Batch due = sorter.takeBefore(before); due != null; due = sorter.takeBefore(before)) {
            inner.process(due, out);
        }
    }

    @Override
    public void saveHeader(Bytes header) {
        header.appendInt(VERSION);
        header.appendLong(watermark);
        header.appendText(layout);
        ((Stateful) inner).saveHeader(header);
    }

    @Override
    public void saveEntries(Entries entries) {
        ((Stateful) inner).saveEntries((key, from, length) -> tagged(entries.add(key, from, length), INNER_ENTRY));
        sorter.forEachHeld(held -> {
            TextColumn keys = Keys.of(held, keyColumns);
            for (int row = 0; row < held.size(); row++) {
                Bytes value = entries.add(keys.bytes(), Math.max(0, keys.start(row)), Math.max(0, keys.length(row)));
                BatchCodec.write(held.select(new int[] {row}, 1), tagged(value, HELD_RECORD));
            }
        });
    }

    private static Bytes tagged(Bytes value, byte tag) {
        value.append(tag);
        return value;
    }

    @Override
    public Loader restore(BytesReader header) {
        watermark = Math.max(watermark, open(header));
        String savedLayout = header.readText();
        Loader innerLoader = ((Stateful) inner).restore(header);
        return (key, from, length, value) -> {
            if (value.readByte() == INNER_ENTRY) {
                innerLoader.load(key, from, length, value);
            } else if (savedLayout.equals(layout)) {
                sorter.hold(BatchCodec.read(value));
            } else {
                throw new NodeFailure("records that are waiting for their turn in time have the fields (" + savedLayout
                        + "), and the model now gives this node (" + layout + "). Run the old model until its input"
                        + " has been quiet for `allowedLateness`, or start over with --fresh");
            }
        };
    }

    /** Returns the saved watermark. */
    private static long open(BytesReader header) {
        return StoredVersion.check(header, VERSION, "state").readLong();
    }

    static StateSpec.Describer describer(StateSpec.Describer inner) {
        return header -> {
            open(header);
            header.readText();
            Function<BytesReader, String> values = inner.under(header);
            return value -> {
                if (value.readByte() == INNER_ENTRY) {
                    return values.apply(value);
                }
                return "the record of " + BatchCodec.read(value).origins().describe(0) + " waits for its turn in time";
            };
        };
    }
}
