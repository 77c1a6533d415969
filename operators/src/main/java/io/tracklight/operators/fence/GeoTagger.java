package io.tracklight.operators.fence;

import io.tracklight.data.Batch;
import io.tracklight.data.Bytes;
import io.tracklight.data.BytesReader;
import io.tracklight.data.Keys;
import io.tracklight.data.LongColumn;
import io.tracklight.data.Role;
import io.tracklight.data.Schema;
import io.tracklight.data.TextColumn;
import io.tracklight.keyed.IntLists;
import io.tracklight.keyed.KeyTable;
import io.tracklight.node.Operator;
import io.tracklight.node.Rejects;
import io.tracklight.node.Stateful;
import io.tracklight.operators.fence.index.Hits;
import io.tracklight.time.EventTimes;
import org.jspecify.annotations.Nullable;

/** One task of a {@link GeoTaggerMapper}: compares the fences at each position with those at the object's last. */
final class GeoTagger implements Operator, Stateful {
    private final int idColumn;
    private final int timeColumn;
    private final Locator locator;
    private final Whereabouts objects;
    private final Tags tags;
    private final Status firstSighting;
    private int[] slots = new int[0];

    GeoTagger(Schema input, Locator locator, Whereabouts objects, Tags tags, Status firstSighting) {
        idColumn = input.column(Role.ID);
        timeColumn = input.column(Role.TIME);
        this.locator = locator;
        this.objects = objects;
        this.tags = tags;
        this.firstSighting = firstSighting;
    }

    @Override
    public void process(Batch batch, Output out) {
        Hits hits = locator.locate(batch);
        TextColumn ids = Keys.of(batch, idColumn);
        LongColumn times = timeColumn < 0 ? null : (LongColumn) batch.column(timeColumn);
        if (slots.length < batch.size()) {
            slots = new int[batch.size()];
        }
        objects.find(ids, slots);
        for (int row = 0; row < batch.size(); row++) {
            if (hasId(batch, ids, row, out) && locator.admits(batch, row, out)) {
                track(batch, row, ids, times, hits, out);
            }
        }
        out.emit(tags.drain(batch, hits, objects.catalog()));
    }

    @Override
    public void finish(Output out) {
        locator.finish();
    }

    private static boolean hasId(Batch batch, TextColumn ids, int row, Rejects rejects) {
        for (int at = ids.start(row), end = at + ids.length(row); at < end; at++) {
            if (ids.bytes()[at] != ' ') {
                return true;
            }
        }
        rejects.reject(batch, row, ids.isNull(row) ? "no feature ID" : "empty feature ID", "");
        return false;
    }

    private void track(Batch batch, int row, TextColumn ids, @Nullable LongColumn times, Hits hits, Rejects rejects) {
        // A record with no time cannot be late, and counts where it arrives.
        boolean timed = times != null && !times.isNull(row);
        long time = times == null ? 0 : times.values()[row];
        int slot = slots[row];
        Status onEntry = Status.ENTER;
        if (slot == KeyTable.ABSENT) {
            // An earlier row of this batch may have brought the object.
            int known = objects.size();
            slot = objects.add(ids.bytes(), ids.start(row), ids.length(row));
            onEntry = objects.size() > known ? firstSighting : Status.ENTER;
        }
        if (timed) {
            if (time < objects.latest(slot)) {
                rejectLate(batch, row, time, objects.latest(slot), rejects);
                return;
            }
            objects.setLatest(slot, time);
        }
        move(row, slot, hits, onEntry);
    }

    private void move(int row, int slot, Hits hits, Status onEntry) {
        long before = objects.fences(slot);
        int[] now = hits.fences();
        int from = hits.start(row);
        int count = hits.count(row);
        int left = tagExits(row, before, now, from, from + count);
        tagStays(row, before, now, from, from + count, onEntry);
        if (left > 0 || count != IntLists.size(before)) {
            objects.setFences(slot, now, from, count);
        } else if (count == 0) {
            tags.add(row, objects.catalog().none(), Status.OUTSIDE);
        }
    }

    // Both lists are in the order of their IDs, so their numbers ascend, except for those of fences that are gone.

    /** Returns how many fences the object has left. */
    private int tagExits(int row, long before, int[] now, int from, int to) {
        int left = 0;
        int next = from;
        for (int i = 0; i < IntLists.size(before); i++) {
            int fence = objects.fence(before, i);
            while (next < to && now[next] < fence && !objects.catalog().isGone(fence)) {
                next++;
            }
            if (next == to || now[next] != fence) {
                tags.add(row, fence, Status.EXIT);
                left++;
            }
        }
        return left;
    }

    private void tagStays(int row, long before, int[] now, int from, int to, Status onEntry) {
        int next = 0;
        for (int i = from; i < to; i++) {
            Status status = onEntry;
            for (; next < IntLists.size(before); next++) {
                int fence = objects.fence(before, next);
                if (fence >= now[i] && !objects.catalog().isGone(fence)) {
                    status = fence == now[i] ? Status.INSIDE : onEntry;
                    break;
                }
            }
            tags.add(row, now[i], status);
        }
    }

    private static void rejectLate(Batch batch, int row, long time, long latest, Rejects rejects) {
        rejects.reject(
                batch,
                row,
                "late: older than the object's latest position",
                EventTimes.instant(time) + " is before " + EventTimes.instant(latest));
    }

    @Override
    public void saveHeader(Bytes header) {
        objects.saveHeader(header);
    }

    @Override
    public void saveEntries(Entries entries) {
        objects.saveEntries(entries);
    }

    @Override
    public Loader restore(BytesReader header) {
        return objects.restore(header);
    }
}
