package io.tracklight.expression;

import static io.tracklight.data.FieldType.ANY;
import static io.tracklight.data.FieldType.ARRAY;
import static io.tracklight.data.FieldType.BOOLEAN;
import static io.tracklight.data.FieldType.STRUCT;

import io.tracklight.data.FieldType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Steps into arrays and structs. A step that leads nowhere gives null. */
final class Paths {
    /**
     * A struct's member or an array's item, whichever the value turns out to have.
     *
     * @param index from 0, or from the end if negative; null if the name is no number
     */
    record Step(String name, @Nullable Long index) {
        static Step of(String name) {
            return new Step(name, name.matches("-?\\d{1,18}") ? Long.valueOf(name) : null);
        }

        @Nullable
        Object from(@Nullable Object value) {
            if (value instanceof List<?> items) {
                return exists(items) && index != null ? items.get(Math.floorMod(index, items.size())) : null;
            }
            return value instanceof Map<?, ?> members ? members.get(name) : null;
        }

        boolean exists(@Nullable Object value) {
            if (value instanceof List<?> items) {
                return index != null && index >= -items.size() && index < items.size();
            }
            return value instanceof Map<?, ?> members && members.containsKey(name);
        }
    }

    private Paths() {}

    static boolean hasParts(FieldType type) {
        return type == ARRAY || type == STRUCT || type == ANY;
    }

    /** Reads {@code .a[0]['b c']}; empty if that is not the form. */
    static List<Step> parse(String path) {
        List<Step> steps = new ArrayList<>();
        for (int at = 0; at < path.length(); ) {
            boolean bracketed = path.charAt(at) == '[';
            int end = at + 1;
            while (end < path.length() && (bracketed ? "]" : ".[").indexOf(path.charAt(end)) < 0) {
                end++;
            }
            if (end == at + 1 || (bracketed ? end == path.length() : path.charAt(at) != '.')) {
                return List.of();
            }
            steps.add(step(path.substring(at + 1, end)));
            at = bracketed ? end + 1 : end;
        }
        return steps;
    }

    static Step step(String written) {
        String name = written.strip();
        boolean quoted = name.length() > 1 && "'\"".indexOf(name.charAt(0)) >= 0 && name.endsWith(name.substring(0, 1));
        return quoted ? new Step(name.substring(1, name.length() - 1), null) : Step.of(name);
    }

    static Term follow(Call root, List<Step> steps) {
        return root.apply(ANY, Kernel.rowByRow(ANY, a -> walk(a[0], steps)));
    }

    /** True for a member that is there and holds null. */
    static Term exists(Call root, List<Step> steps) {
        List<Step> way = steps.subList(0, steps.size() - 1);
        Step last = steps.get(way.size());
        return Logic.nullAsFalse(root.apply(BOOLEAN, Kernel.rowByRow(BOOLEAN, a -> last.exists(walk(a[0], way)))));
    }

    private static @Nullable Object walk(Object root, List<Step> steps) {
        Object value = root;
        for (Step step : steps) {
            value = step.from(value);
        }
        return value;
    }
}
