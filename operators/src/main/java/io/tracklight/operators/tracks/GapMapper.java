package io.tracklight.operators.tracks;

import io.tracklight.data.Batch;
import io.tracklight.data.Bytes;
import io.tracklight.data.BytesReader;
import io.tracklight.data.FieldType;
import io.tracklight.data.Schema;
import io.tracklight.keyed.Deadlines;
import io.tracklight.keyed.KeyTable;
import io.tracklight.model.Key;
import io.tracklight.model.Settings;
import io.tracklight.model.ValueType;
import io.tracklight.node.OperatorPlan;
import io.tracklight.node.OperatorType;
import io.tracklight.node.PlanContext;
import io.tracklight.node.Spec;
import io.tracklight.operators.tracks.AddedFields.Named;
import java.time.Duration;
import java.util.List;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/** Tells when an object falls silent, and when it returns. */
public final class GapMapper implements OperatorType {
    private static final String GAP = "GAP";
    private static final String RETURN = "RETURN";

    private static final Key<Duration> GAP_AFTER =
            Key.required("gapAfter", ValueType.DURATION, "An object that is silent for longer has a gap.");
    private static final List<Named> FIELDS = List.of(
            Named.usual("statusFieldName", "gapStatus", FieldType.TEXT, "The field for `GAP` or `RETURN`.")
                    .limitedTo(List.of(GAP, RETURN)),
            Named.usual(
                    "durationFieldName",
                    "gapDuration",
                    FieldType.DOUBLE,
                    "The field for the seconds since the object's last record."),
            Events.EVENT_ID);

    private static final Spec SPEC = new Spec(
            "GapMapper",
            "map",
            "Writes a record when an object falls silent, and one when it returns.",
            """
            Needs a feature ID, but no position. Once an object has been silent for longer than `gapAfter`, the node \
            writes its last record again as a `GAP`, dated `gapAfter` later. The object's next record is written as a \
            `RETURN`. No other record is written.

            Silence is measured in the stream's time, which moves on with the clock while the whole feed is quiet, and \
            from the time that the stream had reached at the object's last record, so a device whose clock lags raises \
            no gap by that alone. Under `--once`, time ends at the latest record.

            A record is rejected, and changes no state, if it has no ID or no time, or if it is older than the object's \
            latest. An object that `forgetAfter` has removed gets no `RETURN`.
            """,
            AddedFields.keys(FIELDS, GAP_AFTER, Tracks.FORGET_AFTER));

    @Override
    public Spec spec() {
        return SPEC;
    }

    @Override
    public OperatorPlan plan(Settings settings, Schema input, PlanContext context) {
        AddedFields fields = new AddedFields(FIELDS, settings, input, context);
        Tracks.Plan tracks = Tracks.Plan.of(0, settings, input, context);
        long gapAfter = Units.lasting(GAP_AFTER, settings, context);
        if (settings.has(Tracks.FORGET_AFTER) && tracks.forgetAfter() < gapAfter) {
            throw context.refuse(
                    settings.span(Tracks.FORGET_AFTER),
                    "objects would be forgotten before their gap",
                    "make `forgetAfter` longer than `gapAfter`");
        }
        String name = context.nodeName();
        return tracks.node(
                fields.output(),
                true,
                own -> new Watch(own, gapAfter, new LastRecords(input), new Events(input, FIELDS, fields, name)));
    }

    /** An object has a last record here until its gap is raised. */
    private static final class Watch extends TrackOperator {
        private final long gapAfter;
        private final LastRecords last;
        private final Events events;
        private final Deadlines gaps = new Deadlines();

        Watch(Tracks tracks, long gapAfter, LastRecords last, Events events) {
            super(tracks);
            this.gapAfter = gapAfter;
            this.last = last;
            this.events = events;
        }

        @Override
        public void process(Batch batch, Output out) {
            tracks.find(batch);
            for (int row = 0; row < batch.size(); row++) {
                if (tracks.hasId(batch, row, out) && tracks.hasTime(batch, row, out)) {
                    hear(tracks.slot(row), batch, row, out);
                }
            }
            events.flush(out);
        }

        private void hear(int slot, Batch batch, int row, Output out) {
            long time = tracks.time(slot, batch, row);
            long now = Math.max(time, batch.watermark(row));
            if (last.has(slot) && (deadline(slot) < now || tracks.latest(slot) + gapAfter < time)) {
                raise(slot, Math.min(deadline(slot), now), out);
            }
            if (!tracks.admit(slot, batch, row, out)) {
                return;
            }
            if (tracks.isKnown(slot) && !last.has(slot)) {
                List<@Nullable Object> values = List.of(RETURN, (time - tracks.latest(slot)) / 1e6);
                events.add(new Events.Event(batch, row, 1, time, batch.watermark(row), values), out);
            }
            tracks.accept(slot, time);
            last.keep(slot, batch, row);
            gaps.set(slot, deadline(slot));
        }

        private long deadline(int slot) {
            return tracks.heard(slot) + gapAfter;
        }

        private void raise(int slot, long due, Output out) {
            long time = tracks.latest(slot) + gapAfter;
            events.add(
                    new Events.Event(last.batch(slot), last.row(slot), 0, time, due, List.of(GAP, gapAfter / 1e6)),
                    out);
            last.drop(slot);
        }

        @Override
        public void advance(long watermark, Output out) {
            for (int slot = gaps.takeBefore(watermark); slot != KeyTable.ABSENT; slot = gaps.takeBefore(watermark)) {
                // A late record may have raised it already.
                if (last.has(slot)) {
                    raise(slot, deadline(slot), out);
                }
            }
            events.flush(out);
            super.advance(watermark, out);
        }

        @Override
        public void saveHeader(Bytes header) {
            super.saveHeader(header);
            last.saveHeader(header);
        }

        @Override
        public void saveEntries(Entries entries) {
            tracks.saveEntries(entries, last::save);
        }

        @Override
        public Loader restore(BytesReader header) {
            Tracks.EntryReader entries = tracks.restore(header);
            ObjIntConsumer<BytesReader> records = last.restore(header);
            return (key, from, length, value) -> {
                int slot = entries.read(key, from, length, value);
                records.accept(value, slot);
                gaps.set(slot, deadline(slot));
            };
        }
    }
}
