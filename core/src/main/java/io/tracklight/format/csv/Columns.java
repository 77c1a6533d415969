package io.tracklight.format.csv;

import io.tracklight.format.Layout;
import io.tracklight.model.Spelling;
import io.tracklight.node.PlanContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;

/** Which cell each field wants: one at a position, or one under a name in the header. */
final class Columns {
    private static final int MISSING = -1;
    private static final int AMBIGUOUS = -2;

    private final List<Layout.Input> inputs;
    private final int[] positions;
    private final int namedCount;
    private final int[] vitalFields;

    Columns(Layout layout, PlanContext context) {
        inputs = layout.inputs();
        positions = inputs.stream().mapToInt(input -> position(input, context)).toArray();
        namedCount = (int) Arrays.stream(positions).filter(cell -> cell < 0).count();
        vitalFields = IntStream.range(0, inputs.size())
                .filter(field ->
                        layout.schema().roles().containsValue(inputs.get(field).column()))
                .toArray();
    }

    private static int position(Layout.Input input, PlanContext context) {
        String source = input.source().value();
        if (!input.sourceGiven() || !source.matches("-?[0-9]+")) {
            return MISSING;
        }
        if (!source.matches("[0-9]{1,5}") || Integer.parseInt(source) >= Cells.MOST) {
            throw context.refuse(
                    input.source().span(),
                    "no column has the position " + source,
                    "positions count from 0 to " + (Cells.MOST - 1));
        }
        return Integer.parseInt(source);
    }

    /** How many fields name their column. The input needs a header unless none does. */
    int namedCount() {
        return namedCount;
    }

    String fieldName(int field) {
        return inputs.get(field).field().name();
    }

    /** The fields that say which object was where and when; a row that stops short of one is cut, not just short. */
    int[] vitalFields() {
        return vitalFields;
    }

    /** The cell of each field under that header; negative where there is not exactly one. */
    int[] bind(List<String> header) {
        if (namedCount == 0) {
            return positions;
        }
        Map<String, Integer> exact = new HashMap<>();
        Map<String, Integer> anyCase = new HashMap<>();
        for (int cell = 0; cell < header.size(); cell++) {
            exact.merge(header.get(cell), cell, (first, second) -> AMBIGUOUS);
            anyCase.merge(header.get(cell).toLowerCase(Locale.ROOT), cell, (first, second) -> AMBIGUOUS);
        }
        int[] cells = positions.clone();
        for (int field = 0; field < cells.length; field++) {
            String name = inputs.get(field).source().value();
            if (cells[field] < 0) {
                cells[field] = exact.getOrDefault(name, anyCase.getOrDefault(name.toLowerCase(Locale.ROOT), MISSING));
            }
        }
        return cells;
    }

    /** How many of the named columns that header has. */
    int found(List<String> header) {
        return namedCount
                - (int) Arrays.stream(bind(header))
                        .filter(cell -> cell == MISSING)
                        .count();
    }

    boolean fit(List<String> header) {
        return namedCount == 0 || Arrays.stream(bind(header)).allMatch(cell -> cell >= 0);
    }

    /** Why that header does not {@link #fit}. */
    String complaint(List<String> header) {
        int[] cells = bind(header);
        List<String> complaints = new ArrayList<>();
        for (int field = 0; field < cells.length && complaints.size() < 3; field++) {
            String name = inputs.get(field).source().value();
            if (cells[field] == AMBIGUOUS) {
                complaints.add(
                        "the header has `" + name + "` more than once; give a position as that field's `source`");
            } else if (cells[field] == MISSING) {
                complaints.add("the header has no column `" + name + "` (" + hint(name, header) + ")");
            }
        }
        return String.join("; ", complaints);
    }

    private static String hint(String name, List<String> header) {
        if (header.stream().anyMatch(cell -> cell.contains("\uFFFD") || cell.contains("\0"))) {
            return "it is not valid text in the reader's `charset`";
        }
        return Spelling.hint(
                name,
                header.stream()
                        .map(cell -> cell.substring(0, Math.min(cell.length(), 80)))
                        .toList(),
                "columns");
    }
}
