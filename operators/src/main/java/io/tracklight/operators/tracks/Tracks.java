package io.tracklight.operators.tracks;

import io.tracklight.data.Batch;
import io.tracklight.data.Bytes;
import io.tracklight.data.BytesReader;
import io.tracklight.data.Keys;
import io.tracklight.data.Role;
import io.tracklight.data.Schema;
import io.tracklight.data.TextColumn;
import io.tracklight.geo.Spot;
import io.tracklight.keyed.Admission;
import io.tracklight.keyed.Deadlines;
import io.tracklight.keyed.KeyTable;
import io.tracklight.model.Key;
import io.tracklight.model.Settings;
import io.tracklight.model.ValueType;
import io.tracklight.node.Operator;
import io.tracklight.node.OperatorPlan;
import io.tracklight.node.PlanContext;
import io.tracklight.node.Rejects;
import io.tracklight.node.Routing;
import io.tracklight.node.StateSpec;
import io.tracklight.node.Stateful;
import io.tracklight.node.StoredVersion;
import io.tracklight.time.EventTimes;
import io.tracklight.time.Timing;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;

/**
 * What one task knows of each object: when it was last heard from, and some words of the node's own, 0 at first. It
 * turns away late records, and forgets objects that stay silent.
 */
final class Tracks {
    static final Key<Duration> FORGET_AFTER = Key.optional(
            "forgetAfter",
            ValueType.DURATION,
            "An object that is silent for longer is forgotten, and its next record counts as its first. Unless this is"
                    + " given, every object is remembered.");

    /** How many words a {@link Spot} takes. */
    static final int SPOT_WORDS = 3;

    private static final int VERSION = 1;
    private static final long FOR_EVER = 0;

    private static final int KNOWN = 0;
    private static final int LATEST = 1;
    private static final int HEARD = 2;
    private static final int OWN = 3;

    /** What a node's tasks share. */
    record Plan(Schema input, int words, long forgetAfter) {
        static Plan of(int words, Settings settings, Schema input, PlanContext context) {
            requireId(settings, input, context);
            return new Plan(
                    input,
                    words,
                    settings.has(FORGET_AFTER) ? Units.lasting(FORGET_AFTER, settings, context) : FOR_EVER);
        }

        /** The plan of a node that keeps tracks, and has or has no timers of its own. */
        OperatorPlan node(Schema output, boolean timers, Function<Tracks, Operator> operator) {
            StateSpec state = new StateSpec(input.field(input.column(Role.ID)).name(), Tracks::describer);
            OperatorPlan plan =
                    new OperatorPlan(output, Routing.BY_ID, state, task -> operator.apply(new Tracks(this)));
            // Following intake time shows in the guarantee.
            boolean followsTime = timers || forgetAfter != FOR_EVER || !input.has(Role.TIME);
            return Timing.perKey(input, followsTime).apply(plan, input);
        }
    }

    /** Takes back a saved entry up to what the node has added to it, and returns its slot. */
    @FunctionalInterface
    interface EntryReader {
        int read(byte[] key, int from, int length, BytesReader value);
    }

    private final Plan plan;
    private final EventTimes times;
    private final boolean eventTime;
    private final KeyTable table;
    private final Deadlines expiries = new Deadlines();
    private TextColumn ids = TextColumn.of(List.of());
    private int[] slots = new int[0];

    private Tracks(Plan plan) {
        this.plan = plan;
        times = new EventTimes(plan.input);
        eventTime = plan.input.has(Role.TIME);
        table = new KeyTable(OWN + plan.words);
    }

    static void requireId(Settings settings, Schema input, PlanContext context) {
        if (!input.hasId()) {
            throw context.refuse(
                    settings.span(),
                    "this node needs a feature ID, and the records that reach it have none",
                    "set `idFieldName` in the receiver's `metadata` to the field that tells objects apart, and keep"
                            + " that field until here");
        }
    }

    /** Starts on a batch. */
    void find(Batch batch) {
        ids = Keys.of(batch, plan.input.column(Role.ID));
        if (slots.length < batch.size()) {
            slots = new int[batch.size()];
        }
        table.find(ids, slots);
    }

    boolean hasId(Batch batch, int row, Rejects rejects) {
        return Admission.hasId(batch, ids, row, rejects);
    }

    boolean hasTime(Batch batch, int row) {
        return times.has(batch, row);
    }

    /** For a node that rejects a row with no time. */
    boolean hasTime(Batch batch, int row, Rejects rejects) {
        return Admission.hasTime(times, batch, row, rejects);
    }

    /** The slot of the row's object, which is made if there is none. {@link #admit} must follow. */
    int slot(int row) {
        return slots[row] != KeyTable.ABSENT ? slots[row] : table.add(ids.bytes(), ids.start(row), ids.length(row));
    }

    /** The row's time. Intake time never goes back for an object, even if the machine's clock does. */
    long time(int slot, Batch batch, int row) {
        long time = times.of(batch, row);
        return eventTime ? time : Math.max(time, latest(slot));
    }

    /** Notes that the object was heard from, or rejects the row as late and gives false. */
    boolean admit(int slot, Batch batch, int row, Rejects rejects) {
        long time = time(slot, batch, row);
        long now = Math.max(time, batch.watermark(row));
        if (plan.forgetAfter != FOR_EVER && heard(slot) + plan.forgetAfter < now) {
            for (int word = 0; word < OWN + plan.words; word++) {
                table.set(slot, word, 0);
            }
        }
        if (isKnown(slot) && time < latest(slot)) {
            Admission.rejectLate(batch, row, time, latest(slot), rejects);
            return false;
        }
        table.set(slot, HEARD, isKnown(slot) ? Math.max(now, heard(slot)) : now);
        watch(slot);
        return true;
    }

    /** Makes that the object's latest time. */
    void accept(int slot, long time) {
        table.set(slot, KNOWN, 1);
        table.set(slot, LATEST, time);
    }

    /** Whether a record of the object has been accepted. */
    boolean isKnown(int slot) {
        return table.get(slot, KNOWN) != 0;
    }

    long latest(int slot) {
        return table.get(slot, LATEST);
    }

    /** How far the stream's time had come at the object's last record. Later than its own time if its clock lags. */
    long heard(int slot) {
        return table.get(slot, HEARD);
    }

    long get(int slot, int word) {
        return table.get(slot, OWN + word);
    }

    void set(int slot, int word, long value) {
        table.set(slot, OWN + word, value);
    }

    double getDouble(int slot, int word) {
        return Double.longBitsToDouble(get(slot, word));
    }

    void setDouble(int slot, int word, double value) {
        set(slot, word, Double.doubleToRawLongBits(value));
    }

    Spot getSpot(int slot, int word, Spot into) {
        return into.set(getDouble(slot, word), getDouble(slot, word + 1), getDouble(slot, word + 2));
    }

    void setSpot(int slot, int word, Spot spot) {
        setDouble(slot, word, spot.x());
        setDouble(slot, word + 1, spot.y());
        setDouble(slot, word + 2, spot.z());
    }

    private void watch(int slot) {
        if (plan.forgetAfter != FOR_EVER) {
            expiries.set(slot, heard(slot) + plan.forgetAfter);
        }
    }

    void forgetSilent(long watermark) {
        for (int slot = expiries.takeBefore(watermark);
                slot != KeyTable.ABSENT;
                slot = expiries.takeBefore(watermark)) {
            table.remove(slot);
        }
    }

    void saveHeader(Bytes header) {
        header.appendInt(VERSION);
        header.appendInt(plan.words);
    }

    void saveEntries(Stateful.Entries entries, KeyTable.ValueWriter more) {
        table.save(entries, (slot, value) -> {
            for (int word = LATEST; word < OWN + plan.words; word++) {
                value.appendLong(table.get(slot, word));
            }
            more.write(slot, value);
        });
    }

    /** Where the node now keeps another number of words, they start at 0 again. */
    EntryReader restore(BytesReader header) {
        int savedWords = StoredVersion.check(header, VERSION, "tracks").readInt();
        return (key, from, length, value) -> {
            int slot = table.add(key, from, length);
            accept(slot, value.readLong());
            table.set(slot, HEARD, value.readLong());
            for (int word = 0; word < savedWords; word++) {
                long saved = value.readLong();
                if (savedWords == plan.words) {
                    set(slot, word, saved);
                }
            }
            watch(slot);
            return slot;
        };
    }

    private static Function<BytesReader, String> describer(BytesReader header) {
        StoredVersion.check(header, VERSION, "tracks");
        return value -> "last seen at " + EventTimes.instant(value.readLong());
    }
}
