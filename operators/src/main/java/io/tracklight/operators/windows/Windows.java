package io.tracklight.operators.windows;

import io.tracklight.data.Batch;
import io.tracklight.data.Bytes;
import io.tracklight.data.BytesReader;
import io.tracklight.data.TextColumn;
import io.tracklight.keyed.Admission;
import io.tracklight.keyed.Deadlines;
import io.tracklight.keyed.KeyTable;
import io.tracklight.node.NodeFailure;
import io.tracklight.node.Operator;
import io.tracklight.node.Stateful;
import io.tracklight.node.StoredVersion;
import io.tracklight.time.EventTimes;
import java.util.Arrays;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One task of a {@link WindowMapper}. Lateness is judged by each record's own watermark, and windows close only when
 * the task's watermark moves, so the result depends neither on batches nor on how paths interleave.
 */
abstract class Windows implements Operator, Stateful {
    private static final int VERSION = 1;

    /** A key's word: where its next window ends. */
    private static final int DUE = Panes.KEY_WORDS;

    /** A word that only the keys of count windows have: how many records there have been. */
    static final int SEEN = DUE + 1;

    final Shape shape;
    final KeyTable keys;
    final Panes panes;

    private final Summary summary;
    private final boolean counts;
    private final Deadlines deadlines = new Deadlines();
    private final Bytes key = new Bytes(16);
    private int[] dueSlots = new int[16];
    private @Nullable Closed closed;

    /** The batch at hand, whose rows are placed one by one and then added a column at a time. */
    final class Placing {
        final Batch batch;
        final Output out;
        private final TextColumn rowKeys;
        private final int[] slots;
        private final int[] paneOfRow;
        private int added;

        private Placing(Batch batch, Output out) {
            this.batch = batch;
            this.out = out;
            rowKeys = summary.key().of(batch);
            slots = new int[batch.size()];
            paneOfRow = new int[batch.size()];
            keys.find(rowKeys, slots);
            panes.warm(slots);
        }

        int slot(int row) {
            return GroupKey.slot(keys, rowKeys, row, slots[row]);
        }

        void put(int row, int pane, long time) {
            paneOfRow[row] = pane;
            panes.cover(pane, time);
        }

        /** Must come before a pane is merged or closed. */
        void addBefore(int row) {
            panes.add(batch, paneOfRow, added, row);
            added = row;
        }

        /** Rejects the row if a window that ends then has closed for it. */
        boolean isLate(int row, long time, long end) {
            boolean late = end <= batch.watermark(row);
            if (late) {
                Lateness.reject(batch, row, time, batch.watermark(row), out);
            }
            return late;
        }
    }

    Windows(Shape shape, Summary summary) {
        this.shape = shape;
        this.summary = summary;
        counts = shape.kind() == Shape.Kind.COUNT;
        keys = new KeyTable(counts ? SEEN + 1 : DUE + 1);
        panes = new Panes(keys, summary.aggregates());
    }

    abstract void place(Placing placing, int row, long time);

    /** Closes the key's next window, and then sets its {@link #due} if any panes are left. */
    abstract void closeNext(int slot, Output out);

    @Override
    public final void process(Batch batch, Output out) {
        Placing placing = new Placing(batch, out);
        EventTimes times = summary.times();
        for (int row = 0; row < batch.size(); row++) {
            if (Admission.hasTime(times, batch, row, out)) {
                place(placing, row, times.of(batch, row));
            }
        }
        placing.addBefore(batch.size());
        flush(out);
    }

    final long due(int slot) {
        return keys.get(slot, DUE);
    }

    final void setDue(int slot, long due) {
        keys.set(slot, DUE, due);
        deadlines.set(slot, due);
    }

    @Override
    public final void advance(long watermark, Output out) {
        closeBefore(watermark == Long.MAX_VALUE ? watermark : watermark + 1, out);
    }

    @Override
    public final void finish(Output out) {
        closeBefore(Long.MAX_VALUE, out);
    }

    /** In the order of their ends, and for one end in that of the slots, which is also their order in memory. */
    private void closeBefore(long limit, Output out) {
        for (int first = deadlines.takeBefore(limit); first != KeyTable.ABSENT; first = deadlines.takeBefore(limit)) {
            long after = due(first) + 1;
            int count = 0;
            for (int slot = first; slot != KeyTable.ABSENT; slot = deadlines.takeBefore(after)) {
                if (count == dueSlots.length) {
                    dueSlots = Arrays.copyOf(dueSlots, 2 * count);
                }
                dueSlots[count++] = slot;
            }
            Arrays.sort(dueSlots, 0, count);
            for (int i = 0; i < count; i++) {
                int slot = dueSlots[i];
                if (panes.oldest(slot) != Slab.NONE) {
                    closeNext(slot, out);
                }
                if (panes.oldest(slot) == Slab.NONE) {
                    keys.remove(slot);
                }
            }
        }
        flush(out);
    }

    /** Merges the key's panes that start before that end, and lets go of those that no later window holds. */
    final int collect(int slot, long end) {
        int window = panes.loose();
        for (int pane = panes.oldest(slot); pane != Slab.NONE && panes.start(pane) < end; ) {
            int next = panes.newer(pane);
            panes.merge(window, pane);
            if (panes.start(pane) < end - shape.size() + shape.slide()) {
                panes.remove(slot, pane);
            }
            pane = next;
        }
        return window;
    }

    final void emit(int slot, int pane, Closed.Period period, Output out) {
        if (closed == null) {
            closed = new Closed(summary);
        }
        keys.copyKey(slot, key);
        closed.add(key, period, panes, pane);
        if (closed.size() == Closed.MOST) {
            flush(out);
        }
    }

    private void flush(Output out) {
        if (closed != null) {
            Batch batch = closed.build();
            closed = null;
            out.emit(batch);
        }
    }

    private String layout() {
        return "%s %d/%d+%d %s".formatted(shape.kind(), shape.size(), shape.slide(), shape.offset(), summary.layout());
    }

    @Override
    public final void saveHeader(Bytes header) {
        header.appendInt(VERSION);
        header.appendText(layout());
    }

    @Override
    public final void saveEntries(Entries entries) {
        keys.save(entries, (slot, value) -> {
            value.appendLong(due(slot));
            if (counts) {
                value.appendLong(keys.get(slot, SEEN));
            }
            panes.save(slot, value);
        });
    }

    @Override
    public final Loader restore(BytesReader header) {
        boolean fits = savedLayout(header).equals(layout());
        return (name, from, length, value) -> {
            if (!fits) {
                throw new NodeFailure("the saved state has open windows of another size or with other aggregates. Close"
                        + " them by running the old model with --once, or start over with --fresh");
            }
            int slot = keys.add(name, from, length);
            setDue(slot, value.readLong());
            if (counts) {
                keys.set(slot, SEEN, value.readLong());
            }
            panes.load(slot, value);
        };
    }

    private static String savedLayout(BytesReader header) {
        return StoredVersion.check(header, VERSION, "window").readText();
    }

    static Function<BytesReader, String> describer(BytesReader header) {
        return savedLayout(header).startsWith(Shape.Kind.COUNT.name())
                ? value -> "the next window closes at the key's record " + value.readLong()
                : value -> "the next window closes at " + EventTimes.instant(value.readLong());
    }
}
