package io.tracklight.operators.windows;

/** Sessions. Each is one pane, and a record that falls between two of them may join them. */
final class SessionWindows extends Windows {
    SessionWindows(Shape shape, Summary summary) {
        super(shape, summary);
    }

    @Override
    void place(Placing placing, int row, long time) {
        long gap = shape.size();
        if (placing.isLate(row, time, time + gap)) {
            return;
        }
        int slot = placing.slot(row);
        int session = panes.newest(slot);
        while (session != Slab.NONE && panes.earliest(session) >= time + gap) {
            session = panes.older(session);
        }
        // A session that has ended by this record's watermark takes no more, even if it has yet to be put out.
        long reached = Math.max(time, placing.batch.watermark(row));
        if (session == Slab.NONE || end(session) <= reached) {
            session = panes.insertAfter(slot, session, 0);
        } else if (panes.older(session) != Slab.NONE && end(panes.older(session)) > reached) {
            placing.addBefore(row);
            panes.merge(session, panes.older(session));
            panes.remove(slot, panes.older(session));
        }
        placing.put(row, session, time);
        setDue(slot, end(panes.oldest(slot)));
    }

    private long end(int session) {
        return panes.latest(session) + shape.size();
    }

    @Override
    void closeNext(int slot, Output out) {
        int session = panes.oldest(slot);
        long last = end(session) - 1;
        emit(slot, session, new Closed.Period(panes.earliest(session), panes.latest(session), last, last), out);
        panes.remove(slot, session);
        if (panes.oldest(slot) != Slab.NONE) {
            setDue(slot, end(panes.oldest(slot)));
        }
    }
}
