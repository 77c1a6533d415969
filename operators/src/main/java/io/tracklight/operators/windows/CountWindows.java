package io.tracklight.operators.windows;

import io.tracklight.time.EventTimes;

/** Windows of so many records. A key's records are numbered from 0, and panes and ends are in those numbers. */
final class CountWindows extends Windows {
    private long watermark = EventTimes.NEVER;

    CountWindows(Shape shape, Summary summary) {
        super(shape, summary);
    }

    @Override
    void place(Placing placing, int row, long time) {
        int slot = placing.slot(row);
        long number = keys.get(slot, SEEN);
        if (number == 0) {
            setDue(slot, shape.size());
        }
        keys.set(slot, SEEN, number + 1);
        placing.put(row, panes.at(slot, shape.paneStart(number)), time);
        if (number + 1 == due(slot)) {
            placing.addBefore(row + 1);
            watermark = placing.batch.watermark(row);
            closeNext(slot, placing.out);
            watermark = EventTimes.NEVER;
        }
    }

    @Override
    void closeNext(int slot, Output out) {
        int window = collect(slot, due(slot));
        long latest = panes.latest(window);
        emit(slot, window, new Closed.Period(panes.earliest(window), latest, latest, watermark), out);
        panes.release(window);
        if (panes.oldest(slot) != Slab.NONE || keys.get(slot, SEEN) == due(slot)) {
            setDue(slot, due(slot) + shape.slide());
        }
    }
}
