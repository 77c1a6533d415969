package io.tracklight.operators.tracks;

import static java.util.Objects.requireNonNull;

import io.tracklight.data.Batch;
import io.tracklight.data.Bytes;
import io.tracklight.data.BytesReader;
import io.tracklight.data.Hash;
import io.tracklight.data.Keys;
import io.tracklight.data.Role;
import io.tracklight.data.Schema;
import io.tracklight.data.TextColumn;
import io.tracklight.geo.Spot;
import io.tracklight.keyed.Admission;
import io.tracklight.keyed.Deadlines;
import io.tracklight.keyed.KeyTable;
import io.tracklight.node.Operator;
import io.tracklight.node.Rejects;
import io.tracklight.node.Stateful;
import io.tracklight.node.StoredVersion;
import io.tracklight.time.EventTimes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One task of a {@link ProximityMapper}. It gets its records in time order, with their group as a last column. */
final class ProximityWatch implements Operator, Stateful {
    static final String NEAR = "NEAR";
    static final String PART = "PART";

    private static final int VERSION = 1;

    /**
     * What a node's tasks share.
     *
     * @param keyColumns those of the group, then the ID's
     */
    record Plan(Schema input, Positions positions, int[] keyColumns, long forgetAfter) {}

    private final Plan plan;
    private final Pairs pairs;
    private final Events events;
    private final EventTimes times;
    private final boolean eventTime;
    private final LastRecords last;
    private final KeyTable table = new KeyTable(0);
    private final List<@Nullable Mover> movers = new ArrayList<>();
    private final Deadlines silences = new Deadlines();
    private final Spot here = new Spot();

    /** The stream's time at the moves that are not yet settled. There are none between two watermarks. */
    private long now = EventTimes.NEVER;

    ProximityWatch(Plan plan, Pairs pairs, Events events) {
        this.plan = plan;
        this.pairs = pairs;
        this.events = events;
        times = new EventTimes(plan.input);
        eventTime = plan.input.has(Role.TIME);
        last = new LastRecords(plan.input);
    }

    @Override
    public void process(Batch grouped, Output out) {
        Batch batch = grouped.project(IntStream.range(0, plan.input.size()).toArray());
        TextColumn groups = (TextColumn) grouped.column(plan.input.size());
        TextColumn keys = Keys.of(batch, plan.keyColumns);
        TextColumn ids = plan.keyColumns.length == 1 ? keys : Keys.of(batch, plan.input.column(Role.ID));
        Positions.Points points = plan.positions.of(batch);
        for (int row = 0; row < batch.size(); row++) {
            // Intake times say nothing of which positions were taken together.
            if (batch.watermark(row) != now || !eventTime) {
                reach(batch.watermark(row), out);
            }
            if (Admission.hasId(batch, ids, row, out) && points.read(row, here, out) && isCurrent(batch, row, out)) {
                Mover mover = mover(keys.bytes(), keys.start(row), keys.length(row));
                if (mover.time == EventTimes.NEVER) {
                    mover.name(bytes(groups, row), requireNonNull(ids.get(row)));
                }
                move(mover, batch, row, out);
            }
        }
    }

    private static byte[] bytes(TextColumn texts, int row) {
        int start = Math.max(0, texts.start(row));
        return Arrays.copyOfRange(texts.bytes(), start, start + Math.max(0, texts.length(row)));
    }

    private boolean isCurrent(Batch batch, int row, Rejects rejects) {
        if (!Admission.hasTime(times, batch, row, rejects)) {
            return false;
        } else if (eventTime && times.of(batch, row) + plan.forgetAfter < now) {
            rejects.reject(
                    batch,
                    row,
                    "late: more than `forgetAfter` behind the stream",
                    EventTimes.instant(times.of(batch, row)) + ", but the stream is at " + EventTimes.instant(now)
                            + "; sort the input by time, or set `allowedLateness` in `metadata`");
            return false;
        }
        return true;
    }

    private Mover mover(byte[] key, int from, int length) {
        int slot = table.add(key, from, length);
        if (slot == movers.size()) {
            movers.add(null);
        }
        Mover mover = movers.get(slot);
        if (mover == null) {
            mover = new Mover(slot, Arrays.copyOfRange(key, from, from + length));
            movers.set(slot, mover);
        }
        return mover;
    }

    private void move(Mover mover, Batch batch, int row, Output out) {
        long time = eventTime ? times.of(batch, row) : now;
        if (time < mover.time) {
            Admission.rejectLate(batch, row, time, mover.time, out);
            return;
        }
        if (mover.moved && time > mover.time) {
            pairs.settleGroupOf(mover, change -> announce(change, change.mover().time, now, out));
        }
        mover.time = time;
        mover.spot.set(here.x(), here.y(), here.z());
        last.keep(mover.slot, batch, row);
        silences.set(mover.slot, time + plan.forgetAfter);
        pairs.move(mover);
    }

    /** Settles the moves so far, and forgets the objects that are silent by that time. */
    private void reach(long time, Output out) {
        settle(out);
        now = time;
        int slot = silences.takeBefore(time);
        if (slot == KeyTable.ABSENT) {
            return;
        }
        List<Mover> silent = new ArrayList<>();
        for (; slot != KeyTable.ABSENT; slot = silences.takeBefore(time)) {
            silent.add(requireNonNull(movers.set(slot, null)));
        }
        pairs.remove(silent, change -> {
            long deadline = change.mover().time + plan.forgetAfter;
            announce(change, deadline, deadline, out);
        });
        for (Mover mover : silent) {
            table.remove(mover.slot);
            last.drop(mover.slot);
        }
    }

    private void settle(Output out) {
        pairs.settle(change -> announce(change, change.mover().time, now, out));
    }

    private void announce(Pairs.Change change, long time, long watermark, Output out) {
        int slot = change.mover().slot;
        String other = change.other().id;
        long mark = Hash.combine(Hash.of(other), change.met() ? 0 : Double.isNaN(change.metres()) ? 1 : 2);
        List<@Nullable Object> values = List.of(change.met() ? NEAR : PART, other, change.metres());
        events.add(new Events.Event(last.batch(slot), last.row(slot), mark, time, watermark, values), out);
    }

    @Override
    public void advance(long watermark, Output out) {
        reach(watermark, out);
        events.flush(out);
    }

    @Override
    public void finish(Output out) {
        advance(now, out);
    }

    @Override
    public void saveHeader(Bytes header) {
        header.appendInt(VERSION);
        last.saveHeader(header);
    }

    /** One entry for each object, under the key of its group. */
    @Override
    public void saveEntries(Entries entries) {
        for (Mover mover : movers) {
            if (mover != null) {
                Bytes value = entries.add(mover.group, 0, mover.group.length);
                value.appendText(mover.id);
                value.appendLong(mover.time);
                value.appendInt(mover.partners.size());
                mover.partners.forEach(other -> value.appendBlock(other.key));
                value.appendBlock(mover.key);
                value.appendLong(Double.doubleToRawLongBits(mover.spot.x()));
                value.appendLong(Double.doubleToRawLongBits(mover.spot.y()));
                value.appendLong(Double.doubleToRawLongBits(mover.spot.z()));
                last.save(mover.slot, value);
            }
        }
    }

    @Override
    public Loader restore(BytesReader header) {
        ObjIntConsumer<BytesReader> records = last.restore(StoredVersion.check(header, VERSION, "pairs"));
        return (group, from, length, value) -> {
            String id = value.readText();
            long time = value.readLong();
            List<Mover> partners =
                    Stream.generate(() -> mover(value)).limit(value.readInt()).toList();
            Mover mover = mover(value);
            mover.name(Arrays.copyOfRange(group, from, from + length), id);
            mover.time = time;
            mover.partners.addAll(partners);
            mover.spot.set(readDouble(value), readDouble(value), readDouble(value));
            records.accept(value, mover.slot);
            silences.set(mover.slot, time + plan.forgetAfter);
            pairs.restore(mover);
        };
    }

    private Mover mover(BytesReader key) {
        int length = key.readInt();
        return mover(key.array(), key.skip(length), length);
    }

    private static double readDouble(BytesReader value) {
        return Double.longBitsToDouble(value.readLong());
    }

    static Function<BytesReader, String> describer(BytesReader header) {
        StoredVersion.check(header, VERSION, "pairs");
        return value -> value.readText() + " was last seen at " + EventTimes.instant(value.readLong()) + ", near "
                + value.readInt() + " more";
    }
}
