package io.tracklight.operators.fence;

import io.tracklight.data.Role;
import io.tracklight.data.Schema;
import io.tracklight.model.Diagnostics;
import io.tracklight.model.Key;
import io.tracklight.model.Settings;
import io.tracklight.model.Text;
import io.tracklight.model.ValueType;
import io.tracklight.node.PlanContext;
import io.tracklight.time.EventTimes;
import java.time.Duration;
import java.util.List;

/**
 * How a {@link GeoTaggerMapper} follows each object. Times are in microseconds, and 0 turns an option off.
 *
 * @param exitBuffer in metres
 * @param accuracyColumn -1 for none
 */
record TrackOptions(
        boolean entersAtFirstSighting,
        double exitBuffer,
        int accuracyColumn,
        long confirmAfter,
        long dwellAfter,
        boolean detectsCrossing,
        long forgetAfter) {
    private enum FirstSighting {
        ENTER,
        INSIDE
    }

    private static final Key<FirstSighting> FIRST_SIGHTING = Key.withDefault(
            "firstSighting",
            ValueType.choice(FirstSighting.class),
            "\"ENTER\"",
            "The status of an object whose first position is in a fence. `INSIDE` spares a parked fleet a burst of"
                    + " alerts at go-live.");
    private static final Key<Double> EXIT_BUFFER = Key.withDefault(
            "exitBuffer",
            ValueType.NUMBER,
            "0",
            "In metres. An object leaves a fence only once it is that far outside.");
    private static final Key<Text> ACCURACY = Key.optional(
            "accuracyFieldName",
            ValueType.NAME,
            "The field with the radius, in metres, within which the true position lies. A position whose circle lies on"
                    + " both sides of a fence's edge changes nothing for that fence. Null counts as exact.");
    private static final Key<Duration> CONFIRM_AFTER = Key.optional(
            "confirmAfter",
            ValueType.DURATION,
            "An entry or exit counts only once the positions have shown it for this long, with none between that shows the opposite.");
    private static final Key<Duration> DWELL_AFTER = Key.optional(
            "dwellAfter",
            ValueType.DURATION,
            "Adds one `DWELL` record to each stay, at the first position that shows it to have lasted this long.");
    private static final Key<Boolean> DETECT_CROSSING = Key.withDefault(
            "detectCrossing",
            ValueType.BOOLEAN,
            "false",
            "Adds a `CROSS` record where two positions in a row are outside a fence, and the straight path between them"
                    + " passes through it.");
    private static final Key<Duration> FORGET_AFTER = Key.optional(
            "forgetAfter",
            ValueType.DURATION,
            "Forgets an object that has been silent this long, with no `EXIT`. If it returns, it is seen for the first time.");

    static final List<Key<?>> KEYS =
            List.of(FIRST_SIGHTING, EXIT_BUFFER, ACCURACY, CONFIRM_AFTER, DWELL_AFTER, DETECT_CROSSING, FORGET_AFTER);

    /** Reports what is wrong with the keys, and carries on. */
    static TrackOptions of(Settings settings, Schema input, PlanContext context) {
        Diagnostics diagnostics = context.diagnostics();
        if (settings.get(EXIT_BUFFER) < 0) {
            diagnostics.error(settings.span(EXIT_BUFFER), "`exitBuffer` is negative", "give metres, such as 20");
        }
        for (Key<?> key : List.<Key<?>>of(EXIT_BUFFER, ACCURACY, DETECT_CROSSING)) {
            if (settings.has(key) && input.has(Role.GEOMETRY)) {
                diagnostics.error(
                        settings.span(key),
                        "`" + key.name() + "` needs points, and these records are lines or regions",
                        "remove it, or give the receiver the `featureType` `POINT`");
            }
        }
        for (Key<Duration> key : List.of(CONFIRM_AFTER, DWELL_AFTER, FORGET_AFTER)) {
            if (!key.equals(CONFIRM_AFTER)
                    && settings.find(key).filter(Duration::isZero).isPresent()) {
                diagnostics.error(
                        settings.span(key), "`" + key.name() + "` must be more than 0", "write it like \"90s\"");
            } else if (settings.has(key) && !input.has(Role.TIME)) {
                diagnostics.warning(
                        settings.span(key),
                        "the records have no event time, so `" + key.name() + "` goes by when they were taken in",
                        "set `timeFieldName` in the receiver's `metadata`, or a file or topic that is read again gives"
                                + " other events");
            }
        }
        return new TrackOptions(
                settings.get(FIRST_SIGHTING) == FirstSighting.ENTER,
                settings.get(EXIT_BUFFER),
                settings.find(ACCURACY)
                        .map(name -> FenceEdits.numberColumn(input, name, context))
                        .orElse(-1),
                micros(settings, CONFIRM_AFTER),
                micros(settings, DWELL_AFTER),
                settings.get(DETECT_CROSSING),
                micros(settings, FORGET_AFTER));
    }

    private static long micros(Settings settings, Key<Duration> key) {
        return settings.find(key).map(EventTimes::micros).orElse(0L);
    }

    /** Whether distances or paths are needed, beyond which fences hold a position. */
    boolean looksAtEdges() {
        return exitBuffer > 0 || accuracyColumn >= 0 || detectsCrossing;
    }

    boolean canGive(Status status) {
        return switch (status) {
            case ENTER, INSIDE, EXIT, OUTSIDE -> true;
            case DWELL -> dwellAfter > 0;
            case CROSS -> detectsCrossing;
        };
    }
}
