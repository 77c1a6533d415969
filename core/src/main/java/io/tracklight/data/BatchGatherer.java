package io.tracklight.data;

import java.util.Arrays;

/** Makes one batch of rows from several that have the same columns. It copies, so it keeps none of them alive. */
public final class BatchGatherer {
    private Batch[] batches = new Batch[16];
    private int[] rows = new int[16];
    private int size;

    public void add(Batch batch, int row) {
        if (size == rows.length) {
            batches = Arrays.copyOf(batches, 2 * size);
            rows = Arrays.copyOf(rows, 2 * size);
        }
        batches[size] = batch;
        rows[size++] = row;
    }

    public int size() {
        return size;
    }

    /** Needs at least one row. Each keeps its event ID and its watermark. */
    public Batch build() {
        Column[] columns = new Column[batches[0].columnCount()];
        Arrays.setAll(columns, this::gather);
        Origins.Builder origins = new Origins.Builder(size, 64 * size);
        long[] branches = new long[size];
        long[] watermarks = new long[size];
        for (int i = 0; i < size; i++) {
            origins.add(batches[i].origins(), batches[i].origin(rows[i]));
            branches[i] = batches[i].branch(rows[i]);
            watermarks[i] = batches[i].watermark(rows[i]);
        }
        return new Batch(columns, origins.build(), branches).withWatermarks(watermarks);
    }

    private Column gather(int column) {
        ColumnBuilder values = ColumnBuilder.like(batches[0].column(column), size);
        for (int i = 0; i < size; i++) {
            values.copy(i, batches[i].column(column), rows[i]);
        }
        return values.build(size);
    }
}
