package io.tracklight.format.json;

import io.tracklight.data.Role;
import io.tracklight.format.Layout;
import io.tracklight.format.Problem;
import io.tracklight.format.Values;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads each field from its dotted path, or failing that from the same path under a Feature's properties. */
final class PathMapping implements RecordMapping {
    private final JsonScanner scanner;
    private final int[] slots;
    private final int[] propertySlots;
    private final Problem noField;

    PathMapping(Layout layout, JsonScanner scanner) {
        this.scanner = scanner;
        List<String> paths =
                layout.inputs().stream().map(input -> input.source().value()).toList();
        slots = paths.stream().mapToInt(scanner::slot).toArray();
        propertySlots = paths.stream()
                .mapToInt(path -> scanner.slot("properties." + path))
                .toArray();
        if (layout.schema().has(Role.OTHERS)) {
            slots[slots.length - 1] = scanner.rootSlot();
        }
        noField = new Problem(
                "the object has none of the fields; check each `source`, or name the records' array in `arrayExpression`",
                paths.stream().limit(5).collect(Collectors.joining("`, `", "looked for `", "`")));
    }

    @Override
    public @Nullable Problem read(Values values, int row) {
        boolean found = false;
        for (int field = 0; field < slots.length; field++) {
            int slot = scanner.has(slots[field]) ? slots[field] : propertySlots[field];
            found |= scanner.has(slot);
            Problem problem = scanner.read(slot, values, field, row);
            if (problem != null) {
                return problem;
            }
        }
        return found ? null : noField;
    }
}
