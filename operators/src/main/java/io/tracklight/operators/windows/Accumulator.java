package io.tracklight.operators.windows;

import io.tracklight.data.Batch;
import io.tracklight.data.Bytes;
import io.tracklight.data.BytesReader;
import io.tracklight.data.ColumnBuilder;

/** Keeps one running figure in each pane. The figure does not depend on the order of additions and merges. */
abstract class Accumulator {
    final Slab panes;
    /** Its first word in a pane. */
    final int word;

    private final int words;

    Accumulator(Slab panes, int words) {
        this.panes = panes;
        this.word = panes.reserve(words);
        this.words = words;
    }

    /** Adds each of those rows to its pane, unless that is {@link Slab#NONE}. */
    abstract void add(Batch batch, int[] paneOfRow, int from, int to);

    abstract void merge(int into, int from);

    abstract void write(int pane, ColumnBuilder out, int row);

    /** The pane is about to be released. */
    void clear(int pane) {}

    void save(int pane, Bytes out) {
        for (int i = word; i < word + words; i++) {
            out.appendLong(panes.get(pane, i));
        }
    }

    void load(int pane, BytesReader in) {
        for (int i = word; i < word + words; i++) {
            panes.set(pane, i, in.readLong());
        }
    }
}
