package io.tracklight.operators.tracks;

import io.tracklight.model.Key;
import io.tracklight.model.Settings;
import io.tracklight.model.ValueType;
import io.tracklight.node.PlanContext;
import io.tracklight.time.EventTimes;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;

/** The units that models may name. Each maps to its size in metres, or in metres a second. */
final class Units {
    private static final double MILE = 1609.344;
    private static final double NAUTICAL_MILE = 1852;
    private static final double HOUR = 3600;

    private Units() {}

    static Key<Double> length(String name, String help) {
        Map<String, Double> words = new LinkedHashMap<>();
        words.put("km", 1000.0);
        words.put("m", 1.0);
        words.put("mi", MILE);
        words.put("nmi", NAUTICAL_MILE);
        words.put("ft", 0.3048);
        return Key.withDefault(name, new ValueType.Choice<>(words, Map.of()), "\"km\"", help);
    }

    static Key<Double> speed(String name, String help) {
        Map<String, Double> words = new LinkedHashMap<>();
        words.put("km/h", 1000 / HOUR);
        words.put("m/s", 1.0);
        words.put("mph", MILE / HOUR);
        words.put("knots", NAUTICAL_MILE / HOUR);
        Map<String, Double> aliases = Map.of("kmh", 1000 / HOUR, "kn", NAUTICAL_MILE / HOUR);
        return Key.withDefault(name, new ValueType.Choice<>(words, aliases), "\"km/h\"", help);
    }

    static double positive(Key<Double> key, Settings settings, PlanContext context) {
        double value = settings.get(key);
        if (value <= 0) {
            throw context.refuse(settings.span(key), "`" + key.name() + "` must be more than 0", key.help());
        }
        return value;
    }

    /** In microseconds. */
    static long lasting(Key<Duration> key, Settings settings, PlanContext context) {
        if (settings.get(key).isZero()) {
            throw context.refuse(
                    settings.span(key), "`" + key.name() + "` must be more than 0", "write a time such as \"10m\"");
        }
        return EventTimes.micros(settings.get(key));
    }
}
