package io.tracklight.operators.fence;

import io.tracklight.data.Batch;
import io.tracklight.data.Bytes;
import io.tracklight.data.BytesReader;
import io.tracklight.data.DoubleColumn;
import io.tracklight.data.Keys;
import io.tracklight.data.Role;
import io.tracklight.data.TextColumn;
import io.tracklight.keyed.Admission;
import io.tracklight.keyed.KeyTable;
import io.tracklight.node.Rejects;
import io.tracklight.node.Stateful;
import io.tracklight.node.TaskContext;
import io.tracklight.operators.crs.Ground;
import io.tracklight.operators.fence.index.Hits;
import io.tracklight.time.EventTimes;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One task of a {@link GeoTaggerMapper}: puts each position to the object's stays, and to the fences that hold it. */
final class GeoTagger extends FenceTask implements Stateful {
    /** A silent object takes up memory for at most this share of {@code forgetAfter} longer. */
    private static final int SWEEPS_PER_SILENCE = 4;

    private final int idColumn;
    private final int timeColumn;
    private final EventTimes times;
    private final TrackOptions options;
    private final RecordNumbers recordNumbers;
    private final Whereabouts objects;
    private final Tags tags;
    private final StayRules rules;
    private final boolean needsTime;
    private final boolean looksAtEdges;
    private final boolean tellsChanges;
    private final Fix fix = new Fix();
    private final Fix lastFix = new Fix();
    private final Stay stay = new Stay();
    private int[] slots = new int[0];
    private double[] accuracies = new double[0];
    private long sweptAt = EventTimes.NEVER;

    GeoTagger(FencedStream stream, TrackOptions options, TagFields fields, @Nullable Ground ground, TaskContext task) {
        super(stream, ground, task);
        this.options = options;
        idColumn = stream.schema().column(Role.ID);
        timeColumn = stream.schema().column(Role.TIME);
        times = new EventTimes(stream.schema());
        recordNumbers = stream.recordNumbers();
        Set<Remembered> remembered = EnumSet.allOf(Remembered.class);
        remembered.removeIf(thing -> !switch (thing) {
            case LATEST -> timeColumn >= 0;
            case HEARD -> options.forgetAfter() > 0;
            case X, Y -> options.detectsCrossing();
            case ACCURACY -> options.detectsCrossing() && options.accuracyColumn() >= 0;
            case EDITION -> stream.isLive() && fields.tags().contains(TagFields.Tag.REASON);
        });
        boolean timedStays = options.confirmAfter() > 0
                || options.dwellAfter() > 0
                || fields.tags().contains(TagFields.Tag.DURATION);
        needsTime = timeColumn >= 0 || timedStays || options.forgetAfter() > 0;
        looksAtEdges = options.looksAtEdges();
        tellsChanges = remembered.contains(Remembered.EDITION);
        objects = new Whereabouts(fences.current().catalog().get(), remembered, timedStays);
        tags = new Tags(fields, task.nodeName());
        rules = new StayRules(options, locator, fences, tags);
    }

    @Override
    public void process(Batch batch, Output out) {
        Hits hits = locator.locate(batch);
        TextColumn ids = Keys.of(batch, idColumn);
        if (slots.length < batch.size()) {
            slots = new int[batch.size()];
        }
        if (options.accuracyColumn() >= 0) {
            accuracies = DoubleColumn.of(batch.column(options.accuracyColumn())).values();
        }
        objects.find(ids, slots);
        tags.startBatch(batch.size());
        for (int row = 0; row < batch.size(); row++) {
            if (Admission.hasId(batch, ids, row, out) && locator.admits(batch, row, out)) {
                track(batch, row, ids, hits, out);
            }
            if (tags.isFull()) {
                out.emit(tags.drain(batch, objects.catalog()));
            }
        }
        out.emit(tags.drain(batch, objects.catalog()));
    }

    private void track(Batch batch, int row, TextColumn ids, Hits hits, Rejects rejects) {
        int slot = slots[row];
        fix.row = row;
        fix.isFirst = false;
        if (slot == KeyTable.ABSENT) {
            // An earlier row of this batch may have brought the object.
            int known = objects.size();
            slot = objects.add(ids.bytes(), ids.start(row), ids.length(row));
            fix.isFirst = objects.size() > known;
        }
        if (needsTime && !takeTime(batch, slot, rejects)) {
            return;
        }
        if (looksAtEdges) {
            fix.x = locator.x(row);
            fix.y = locator.y(row);
            // Null is NaN, and some devices send -1 for unknown.
            fix.accuracy = options.accuracyColumn() >= 0 && accuracies[row] > 0 ? accuracies[row] : 0;
        }
        if (tellsChanges) {
            fix.lastEdition = fix.isFirst ? fences.edition() : (int) objects.get(slot, Remembered.EDITION);
            objects.set(slot, Remembered.EDITION, fences.edition());
        }
        move(slot, hits);
    }

    /** Returns false for a late record, which is rejected. One with no time counts where it arrives, and no time passes. */
    private boolean takeTime(Batch batch, int slot, Rejects rejects) {
        long time = times.has(batch, fix.row) ? times.of(batch, fix.row) : EventTimes.NEVER;
        long now = Math.max(time, batch.watermark(fix.row));
        long heard = objects.get(slot, Remembered.HEARD);
        // Whether a sweep has come first must make no difference.
        if (options.forgetAfter() > 0 && Stay.between(heard, now) >= options.forgetAfter()) {
            objects.clear(slot);
            fix.isFirst = true;
        }
        long latest = objects.get(slot, Remembered.LATEST);
        if (time < latest && time != EventTimes.NEVER) {
            Admission.rejectLate(batch, fix.row, time, latest, rejects);
            return false;
        }
        fix.time = Math.max(time, latest);
        objects.set(slot, Remembered.LATEST, fix.time);
        objects.set(slot, Remembered.HEARD, Math.max(heard, now));
        return true;
    }

    /** Both the stays and the hits come in the order of their fences' IDs. */
    private void move(int slot, Hits hits) {
        FenceCatalog catalog = objects.catalog();
        long stays = objects.stays(slot);
        int count = objects.count(stays);
        int nextStay = 0;
        int nextHit = hits.start(fix.row);
        int end = nextHit + hits.count(fix.row);
        tags.startPosition();
        while (nextStay < count || nextHit < end) {
            int known = nextStay < count ? objects.fence(stays, nextStay) : Integer.MAX_VALUE;
            int hit = nextHit < end ? catalog.ofShape(hits.fences()[nextHit]) : Integer.MAX_VALUE;
            if (known <= hit) {
                objects.read(stays, nextStay++, stay);
            } else {
                stay.open(hit, 0);
            }
            nextHit += hit <= known ? 1 : 0;
            rules.apply(stay, fix, hit <= known, catalog);
            objects.keep(stay);
        }
        if (options.detectsCrossing()) {
            cross(slot, stays, hits);
        }
        tags.endPosition(fix.row, catalog);
        objects.replaceStays(slot);
    }

    /** Tags the fences that the path meets although both its ends are surely outside, and the object had no stay there. */
    private void cross(int slot, long stays, Hits hits) {
        lastFix.x = swap(slot, Remembered.X, fix.x);
        lastFix.y = swap(slot, Remembered.Y, fix.y);
        lastFix.accuracy = swap(slot, Remembered.ACCURACY, fix.accuracy);
        int met = Double.isNaN(lastFix.x) ? 0 : locator.followPath(lastFix.x, lastFix.y, fix.row);
        int from = hits.start(fix.row);
        for (int i = 0; i < met; i++) {
            int shape = locator.edges().metFence(i);
            int fence = objects.catalog().ofShape(shape);
            if (Arrays.binarySearch(hits.fences(), from, from + hits.count(fix.row), shape) < 0
                    && !objects.hasStay(stays, fence)
                    && locator.pairs(fix.row, shape)
                    && !locator.holds(shape, lastFix.x, lastFix.y)
                    && lastFix.side(locator, shape, false, 0) == Fix.Side.OUT
                    && fix.side(locator, shape, false, 0) == Fix.Side.OUT) {
                tags.addCrossing(fix.row, fence);
            }
        }
    }

    private double swap(int slot, Remembered thing, double value) {
        long before = objects.get(slot, thing);
        objects.set(slot, thing, Double.doubleToRawLongBits(value));
        return Double.longBitsToDouble(before);
    }

    @Override
    public void advance(long watermark, Output out) {
        if (sweptAt == EventTimes.NEVER || watermark - sweptAt >= options.forgetAfter() / SWEEPS_PER_SILENCE) {
            sweptAt = watermark;
            objects.forgetSilent(watermark, options.forgetAfter());
        }
    }

    @Override
    public void applyChange() {
        super.applyChange();
        objects.adopt(fences.current().catalog().get(), List.of());
    }

    @Override
    public void saveHeader(Bytes header) {
        objects.header(recordNumbers.fingerprints()).write(header);
        fences.save(header);
    }

    @Override
    public void saveEntries(Entries entries) {
        objects.save(entries);
    }

    @Override
    public Loader restore(BytesReader saved) {
        StateHeader header = StateHeader.read(saved);
        recordNumbers.requireSameFences(header.fingerprints());
        restoreFences(saved);
        return objects.restore(header, fences.current().catalog().get());
    }
}
