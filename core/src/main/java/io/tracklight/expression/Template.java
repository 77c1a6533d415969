package io.tracklight.expression;

import io.tracklight.data.Batch;
import io.tracklight.data.Column;
import io.tracklight.data.Schema;
import io.tracklight.model.Span;
import io.tracklight.model.Text;
import io.tracklight.node.PlanContext;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A text with {@code [field]} places, in which {@code [[} is a bracket. Safe for any thread. */
public final class Template {
    private static final Pattern PLACE = Pattern.compile("\\[\\[|\\[([^\\[\\]]+)]|\\[");

    /** The text before each place, and after the last. */
    private final List<String> literals;

    private final List<Expression> places;

    private Template(List<String> literals, List<Expression> places) {
        this.literals = literals;
        this.places = places;
    }

    /** Mistakes are reported, and end the planning. */
    public static Template compile(Text text, Schema schema, PlanContext context) {
        List<String> literals = new ArrayList<>();
        List<Expression> places = new ArrayList<>();
        StringBuilder literal = new StringBuilder();
        Matcher place = PLACE.matcher(text.value());
        while (place.find()) {
            place.appendReplacement(literal, place.group().equals("[[") ? "[" : "");
            Span span = text.span(place.start(), place.end());
            if (place.group(1) != null) {
                context.column(schema, new Text(place.group(1), span, new int[0]));
                places.add(Expression.compile(
                        new Text("toText(" + place.group() + ")", span, new int[0]), schema, context));
                literals.add(literal.toString());
                literal.setLength(0);
            } else if (place.group().equals("[")) {
                throw context.refuse(span, "this `[` starts no `[field]`", "write `[[` for the bracket itself");
            }
        }
        literals.add(place.appendTail(literal).toString());
        return new Template(List.copyOf(literals), List.copyOf(places));
    }

    /** What stands around the places. */
    public List<String> literals() {
        return literals;
    }

    /**
     * The text for each row. Values are as a sender writes them, and null is empty.
     *
     * @param escape keeps a value from meaning anything in the place where the text goes
     */
    public List<String> fill(Batch batch, UnaryOperator<String> escape) {
        if (places.isEmpty()) {
            return Collections.nCopies(batch.size(), literals.get(0));
        }
        List<Column> values = places.stream()
                .map(place -> place.evaluate(batch, (row, reason, detail) -> {}))
                .toList();
        List<String> texts = new ArrayList<>(batch.size());
        StringBuilder text = new StringBuilder();
        for (int row = 0; row < batch.size(); row++) {
            text.setLength(0);
            for (int i = 0; i < values.size(); i++) {
                text.append(literals.get(i));
                if (values.get(i).get(row) instanceof String value) {
                    text.append(escape.apply(value));
                }
            }
            texts.add(text.append(literals.get(values.size())).toString());
        }
        return texts;
    }
}
