package io.tracklight.operators.tracks;

import io.tracklight.data.Batch;
import io.tracklight.data.DoubleColumn;
import io.tracklight.data.FieldType;
import io.tracklight.data.Schema;
import io.tracklight.geo.Spot;
import io.tracklight.model.Key;
import io.tracklight.model.Settings;
import io.tracklight.model.ValueType;
import io.tracklight.node.OperatorPlan;
import io.tracklight.node.OperatorType;
import io.tracklight.node.PlanContext;
import io.tracklight.node.Rejects;
import io.tracklight.node.Spec;
import io.tracklight.operators.tracks.AddedFields.Named;
import java.util.List;

/** Measures how fast, how far and which way each object has moved. */
public final class SpeedMapper implements OperatorType {
    private static final Key<Double> UNIT = Units.speed("unit", "The unit of the speed.");
    private static final Key<Double> DISTANCE_UNIT = Units.length("distanceUnit", "The unit of the distance.");
    private static final Key<Integer> FIXES = Key.withDefault(
            "fixes",
            ValueType.whole(2, 100),
            "2",
            "How many of the object's last fixes to measure over, this one included. More give steadier values.");
    private static final Named SPEED =
            Named.usual("speedFieldName", "speed", FieldType.DOUBLE, "The field for the speed.");
    private static final Named HEADING = Named.optional(
            "headingFieldName", FieldType.DOUBLE, "A field for the heading, in degrees clockwise from true north.");
    private static final Named DISTANCE =
            Named.optional("distanceFieldName", FieldType.DOUBLE, "A field for the distance along those fixes.");
    private static final List<Named> FIELDS = List.of(SPEED, HEADING, DISTANCE);

    private static final Spec SPEC = new Spec(
            "SpeedMapper",
            "map",
            "Adds each object's speed, heading and distance, measured from its last fixes.",
            """
            Needs a feature ID and points. The distance is the sum of the geodesics between the object's last `fixes` \
            positions, or as many as there have been. The speed is that distance over the time between the first and \
            the last of them, and the heading is the direction from the first to the last.

            All are null at an object's first fix, and for a record with no time. The speed is also null where no \
            time has passed, and the heading where the object is back at the same place. Without `timeFieldName`, the \
            time is when the record was taken in, which suits a live feed but not a recorded one.

            A record is rejected, and changes no state, if it has no ID, if its position is missing or out of range, \
            or if it is older than the object's latest. After a change of `fixes`, each object starts anew.
            """,
            AddedFields.keys(FIELDS, UNIT, DISTANCE_UNIT, FIXES, Tracks.FORGET_AFTER));

    // An object's words: how many fixes it has had, then a ring of the last ones.
    private static final int COUNT = 0;
    private static final int RING = 1;
    // A fix's words: its time, the metres from the fix before, and its spot.
    private static final int TIME = 0;
    private static final int STEP = 1;
    private static final int SPOT = 2;
    private static final int FIX_WORDS = SPOT + Tracks.SPOT_WORDS;

    @Override
    public Spec spec() {
        return SPEC;
    }

    @Override
    public OperatorPlan plan(Settings settings, Schema input, PlanContext context) {
        AddedFields fields = new AddedFields(FIELDS, settings, input, context);
        Tracks.Plan tracks = Tracks.Plan.of(RING + FIX_WORDS * (settings.get(FIXES) - 1), settings, input, context);
        Positions positions = new Positions(settings, input, context);
        return tracks.node(fields.output(), false, own -> new Speedometer(own, positions, fields, settings));
    }

    private static final class Speedometer extends TrackOperator {
        private final Positions positions;
        private final AddedFields fields;
        private final int kept;
        private final double speedUnit;
        private final double distanceUnit;
        private final boolean withHeading;
        private final Spot here = new Spot();
        private final Spot earlier = new Spot();

        // Of the record at hand.
        private double speed;
        private double heading;
        private double distance;

        Speedometer(Tracks tracks, Positions positions, AddedFields fields, Settings settings) {
            super(tracks);
            this.positions = positions;
            this.fields = fields;
            kept = settings.get(FIXES) - 1;
            speedUnit = settings.get(UNIT);
            distanceUnit = settings.get(DISTANCE_UNIT);
            withHeading = fields.writes(HEADING);
        }

        @Override
        public void process(Batch batch, Output out) {
            Positions.Points points = positions.of(batch);
            int[] rows = new int[batch.size()];
            double[] speeds = new double[rows.length];
            double[] headings = new double[rows.length];
            double[] distances = new double[rows.length];
            int count = 0;
            tracks.find(batch);
            for (int row = 0; row < rows.length; row++) {
                if (tracks.hasId(batch, row, out) && points.read(row, here, out) && measure(batch, row, out)) {
                    speeds[count] = speed;
                    headings[count] = heading;
                    distances[count] = distance;
                    rows[count++] = row;
                }
            }
            out.emit(fields.append(
                    batch.select(rows, count),
                    new DoubleColumn(speeds, count),
                    new DoubleColumn(headings, count),
                    new DoubleColumn(distances, count)));
        }

        /** False if the record is rejected. */
        private boolean measure(Batch batch, int row, Rejects rejects) {
            speed = Double.NaN;
            heading = Double.NaN;
            distance = Double.NaN;
            if (!tracks.hasTime(batch, row)) {
                return true;
            }
            int slot = tracks.slot(row);
            if (!tracks.admit(slot, batch, row, rejects)) {
                return false;
            }
            long time = tracks.time(slot, batch, row);
            long count = tracks.get(slot, COUNT);
            double step = 0;
            if (count > 0) {
                step = tracks.getSpot(slot, fix(count - 1) + SPOT, earlier).metresTo(here);
                measureFrom(slot, Math.max(0, count - kept), step, time);
            }
            int fix = fix(count);
            tracks.set(slot, fix + TIME, time);
            tracks.setDouble(slot, fix + STEP, step);
            tracks.setSpot(slot, fix + SPOT, here);
            tracks.set(slot, COUNT, count + 1);
            tracks.accept(slot, time);
            return true;
        }

        private void measureFrom(int slot, long first, double lastStep, long time) {
            double metres = lastStep;
            for (long later = tracks.get(slot, COUNT) - 1; later > first; later--) {
                metres += tracks.getDouble(slot, fix(later) + STEP);
            }
            distance = metres / distanceUnit;
            int fix = fix(first);
            long micros = time - tracks.get(slot, fix + TIME);
            if (micros > 0) {
                speed = metres / (micros / 1e6) / speedUnit;
            }
            if (withHeading) {
                heading = tracks.getSpot(slot, fix + SPOT, earlier).bearingTo(here);
            }
        }

        /** The first word of the object's fix with that number. */
        private int fix(long number) {
            return RING + FIX_WORDS * (int) (number % kept);
        }
    }
}
