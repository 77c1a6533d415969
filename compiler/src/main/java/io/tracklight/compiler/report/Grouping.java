package io.tracklight.compiler.report;

import io.tracklight.data.Schema;
import io.tracklight.plan.PlannedNode;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** How the records on an edge are spread over the tasks that read them. */
final class Grouping {
    private Grouping() {}

    /** The reader's own key, else the feature ID; empty for a stream that is shuffled. */
    static List<Integer> keyColumns(PlannedNode from, PlannedNode to) {
        return IntStream.of(to.routing().keyColumns(from.output())).boxed().toList();
    }

    /** Such as {@code fields(id)}. */
    static String describe(PlannedNode from, PlannedNode to) {
        if (to.routing().broadcastInputs().contains(from.name())) {
            return "all";
        }
        Schema schema = from.output();
        List<Integer> key = keyColumns(from, to);
        return key.isEmpty()
                ? "shuffle"
                : key.stream()
                        .map(column ->
                                column < schema.size() ? schema.field(column).name() : "a computed key")
                        .collect(Collectors.joining(", ", "fields(", ")"));
    }
}
