package io.tracklight.operators.windows;

import io.tracklight.time.EventTimes;

/** Tumbling and sliding windows. */
final class TimeWindows extends Windows {
    // Most records have the time of the one before, and division is slow.
    private long lastTime = EventTimes.NEVER;
    private long end;
    private long paneStart;

    TimeWindows(Shape shape, Summary summary) {
        super(shape, summary);
    }

    @Override
    void place(Placing placing, int row, long time) {
        if (time != lastTime) {
            lastTime = time;
            end = shape.firstEnd(time);
            paneStart = shape.paneStart(time);
        }
        if (!placing.isLate(row, time, end)) {
            int slot = placing.slot(row);
            if (panes.oldest(slot) == Slab.NONE || end < due(slot)) {
                setDue(slot, end);
            }
            placing.put(row, panes.at(slot, paneStart), time);
        }
    }

    @Override
    void closeNext(int slot, Output out) {
        long due = due(slot);
        int window = collect(slot, due);
        emit(slot, window, new Closed.Period(due - shape.size(), due, due - 1, due - 1), out);
        panes.release(window);
        int oldest = panes.oldest(slot);
        if (oldest != Slab.NONE) {
            setDue(slot, Math.max(due + shape.slide(), shape.firstEnd(panes.start(oldest))));
        }
    }
}
