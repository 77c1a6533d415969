package io.tracklight.operators.tracks;

import io.tracklight.data.Batch;
import io.tracklight.data.Role;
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
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Drops the positions that an object cannot have had. */
public final class TrackCleanFilter implements OperatorType {
    private enum Repeats {
        SAME_TIME,
        SAME_POSITION,
        KEEP
    }

    private static final Key<Double> MAX_SPEED = Key.withDefault(
            "maxSpeed",
            ValueType.NUMBER,
            "1500",
            "The highest speed that an object can have. The default lets any airliner pass.");
    private static final Key<Double> UNIT = Units.speed("unit", "The unit of a `maxSpeed` that the model gives.");
    private static final Key<Integer> RECOVER_AFTER = Key.withDefault(
            "recoverAfter",
            ValueType.whole(2, Integer.MAX_VALUE),
            "3",
            "After this many jumps in a row that agree with each other, the track goes on from the last of them.");
    private static final Key<List<List<Double>>> NO_FIX = Key.withDefault(
            "noFix",
            ValueType.listOf(ValueType.listOf(ValueType.NUMBER)),
            "[[0, 0]]",
            "The positions, each as `[x, y]`, that devices send when they have none. AIS sends `[181, 91]`.");
    private static final Key<Repeats> REPEATS = Key.withDefault(
            "repeats",
            new ValueType.Choice<>(repeatWords(), Map.of()),
            "\"sameTime\"",
            "What to drop as a repeat of the last fix: one at the same position and the `sameTime`, any at the"
                    + " `samePosition`, or none (`keep`).");

    private static final Spec SPEC = new Spec(
            "TrackCleanFilter",
            "filter",
            "Drops impossible jumps, repeats and positions that stand for no fix.",
            """
            Needs a feature ID and points. A fix is a jump if the object would need more than `maxSpeed` to get there \
            from its last accepted fix; fixes less than a second apart count as a second apart. An object's first fix \
            is accepted. If that was the bad one, the good ones after it are jumps that agree with each other, and the \
            filter goes over to them at the `recoverAfter`-th.

            Jumps, repeats, `noFix` positions and records with no position are dropped without a dead letter. A record \
            is rejected if it has no ID, if its position is out of range, or if it is older than the object's last \
            accepted fix. One with no time passes, and changes no state. Without `timeFieldName`, the time is when the \
            record was taken in, and jumps are dropped only if the model gives `maxSpeed`.
            """,
            List.of(MAX_SPEED, UNIT, RECOVER_AFTER, NO_FIX, REPEATS, Tracks.FORGET_AFTER));

    // An object's words: its last accepted spot, then how many jumps in a row have agreed, and the last of them.
    private static final int SPOT = 0;
    private static final int JUMPS = SPOT + Tracks.SPOT_WORDS;
    private static final int JUMP_TIME = JUMPS + 1;
    private static final int JUMP_SPOT = JUMP_TIME + 1;
    private static final int WORDS = JUMP_SPOT + Tracks.SPOT_WORDS;

    private static Map<String, Repeats> repeatWords() {
        Map<String, Repeats> words = new LinkedHashMap<>();
        words.put("sameTime", Repeats.SAME_TIME);
        words.put("samePosition", Repeats.SAME_POSITION);
        words.put("keep", Repeats.KEEP);
        return words;
    }

    @Override
    public Spec spec() {
        return SPEC;
    }

    @Override
    public OperatorPlan plan(Settings settings, Schema input, PlanContext context) {
        Tracks.Plan tracks = Tracks.Plan.of(WORDS, settings, input, context);
        Positions positions = new Positions(settings, input, context);
        if (settings.get(NO_FIX).stream().anyMatch(position -> position.size() != 2)) {
            throw context.refuse(
                    settings.span(NO_FIX), "a position needs two numbers", "write them as in [[0, 0], [181, 91]]");
        }
        double limit = metresPerSecond(settings, input, context);
        return tracks.node(input, false, own -> new Cleaner(own, positions, limit, settings));
    }

    private static double metresPerSecond(Settings settings, Schema input, PlanContext context) {
        if (settings.has(MAX_SPEED)) {
            return Units.positive(MAX_SPEED, settings, context) * settings.get(UNIT);
        }
        return input.has(Role.TIME) ? settings.get(MAX_SPEED) / 3.6 : Double.POSITIVE_INFINITY;
    }

    private static final class Cleaner extends TrackOperator {
        private final Positions positions;
        private final double metresPerSecond;
        private final int recoverAfter;
        private final double[] noFix;
        private final Repeats repeats;
        private final Spot here = new Spot();
        private final Spot earlier = new Spot();

        Cleaner(Tracks tracks, Positions positions, double metresPerSecond, Settings settings) {
            super(tracks);
            this.positions = positions;
            this.metresPerSecond = metresPerSecond;
            recoverAfter = settings.get(RECOVER_AFTER);
            noFix = settings.get(NO_FIX).stream()
                    .flatMap(List::stream)
                    .mapToDouble(Double::doubleValue)
                    .toArray();
            repeats = settings.get(REPEATS);
        }

        @Override
        public void process(Batch batch, Output out) {
            Positions.Points points = positions.of(batch);
            int[] rows = new int[batch.size()];
            int count = 0;
            tracks.find(batch);
            for (int row = 0; row < rows.length; row++) {
                if (tracks.hasId(batch, row, out)
                        && hasFix(points, row)
                        && points.read(row, here, out)
                        && (!tracks.hasTime(batch, row) || accepts(batch, row, out))) {
                    rows[count++] = row;
                }
            }
            out.emit(batch.select(rows, count));
        }

        private boolean hasFix(Positions.Points points, int row) {
            for (int i = 0; i < noFix.length; i += 2) {
                if (points.isAt(row, noFix[i], noFix[i + 1])) {
                    return false;
                }
            }
            return !points.isMissing(row);
        }

        private boolean accepts(Batch batch, int row, Rejects rejects) {
            int slot = tracks.slot(row);
            if (!tracks.admit(slot, batch, row, rejects)) {
                return false;
            }
            long time = tracks.time(slot, batch, row);
            boolean repeat = false;
            if (tracks.isKnown(slot)) {
                long micros = time - tracks.latest(slot);
                double metres = tracks.getSpot(slot, SPOT, earlier).metresTo(here);
                if (isJump(metres, micros) && !recovers(slot, time)) {
                    return false;
                }
                repeat = metres == 0
                        && (repeats == Repeats.SAME_POSITION || (repeats == Repeats.SAME_TIME && micros == 0));
            }
            // A repeat still tells that the object was there at that time.
            tracks.accept(slot, time);
            tracks.setSpot(slot, SPOT, here);
            tracks.set(slot, JUMPS, 0);
            return !repeat;
        }

        private boolean isJump(double metres, long micros) {
            return metres > metresPerSecond * Math.max(1, Math.abs(micros) / 1e6);
        }

        /** Notes a jump, and tells whether enough of them now agree. A copy of the last one is no further witness. */
        private boolean recovers(int slot, long time) {
            long jumps = tracks.get(slot, JUMPS);
            long micros = time - tracks.get(slot, JUMP_TIME);
            double metres =
                    jumps == 0 ? 0 : tracks.getSpot(slot, JUMP_SPOT, earlier).metresTo(here);
            if (jumps == 0 || isJump(metres, micros)) {
                jumps = 1;
            } else if (metres > 0 || micros != 0) {
                jumps++;
            }
            tracks.set(slot, JUMPS, jumps);
            tracks.set(slot, JUMP_TIME, time);
            tracks.setSpot(slot, JUMP_SPOT, here);
            return jumps >= recoverAfter;
        }
    }
}
