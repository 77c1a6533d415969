package io.tracklight.expression;

import io.tracklight.data.FieldType;
import io.tracklight.data.Schema;
import io.tracklight.node.Unplannable;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/**
 * An operator or function with its checked arguments, on the way to becoming a term.
 *
 * @param places where each argument is written
 */
record Call(Syntax syntax, List<Syntax> places, List<Term> arguments, Schema schema, Reporter reporter) {
    int count() {
        return arguments.size();
    }

    Term argument(int index) {
        return arguments.get(index);
    }

    FieldType type(int index) {
        return argument(index).type();
    }

    Call with(int index, Term argument) {
        List<Term> changed = new ArrayList<>(arguments);
        changed.set(index, argument);
        return new Call(syntax, places, changed, schema, reporter);
    }

    /** The call with that one argument alone. */
    Call only(int index) {
        return new Call(syntax, List.of(places.get(index)), List.of(argument(index)), schema, reporter);
    }

    Unplannable refuse(int index, String message, String hint) {
        return reporter.refuse(places.get(index), message, hint);
    }

    String source(int index) {
        return reporter.source(places.get(index));
    }

    /** An argument that has to be known at compile time, such as a pattern. */
    String fixedText(int index, String what) {
        if (type(index) == FieldType.TEXT && argument(index).constantValue() instanceof String text) {
            return text;
        }
        throw refuse(index, "the " + what + " must be fixed text", "write it in quotes");
    }

    Term resolve(Overload... overloads) {
        return resolve(List.of(overloads));
    }

    /** Applies the first overload that takes the arguments, or refuses the first argument that none takes. */
    Term resolve(List<Overload> overloads) {
        List<Overload> candidates = overloads.stream()
                .filter(overload -> overload.parameters().size() == count())
                .toList();
        boolean deferred = false;
        for (int i = 0; i < count(); i++) {
            int index = i;
            List<Overload> left = candidates.stream()
                    .filter(overload -> type(index) == FieldType.ANY || overload.accepts(index, type(index)))
                    .toList();
            if (left.isEmpty()) {
                throw mismatch(index, candidates);
            }
            candidates = left;
            deferred |= left.stream().anyMatch(overload -> overload.defers(index, type(index)));
        }
        if (deferred) {
            Dispatch dispatch = new Dispatch("`" + syntax.text() + "`", candidates, arguments);
            return apply(dispatch.result(), dispatch);
        }
        return apply(candidates.get(0).result(), candidates.get(0)::apply);
    }

    /** Applies a kernel to the arguments as they are; at once, if they are all constant. */
    Term apply(FieldType result, Kernel kernel) {
        Term[] operands = arguments.toArray(Term[]::new);
        Term term = new Term(result, frame -> {
            Values[] values = new Values[operands.length];
            for (int i = 0; i < values.length; i++) {
                values[i] = operands[i].evaluate(frame);
            }
            return kernel.apply(frame, values);
        });
        return arguments.stream().allMatch(argument -> argument.constant() != null) ? folded(term) : term;
    }

    private Term folded(Term term) {
        Frame frame = Frame.ofConstants();
        Object value = term.evaluate(frame).get(0);
        frame.report((row, reason, detail) -> reporter.warn(
                syntax, "this always fails: " + reason, "every record that needs this value will be rejected"));
        return frame.hasFailures() ? term : Term.constant(term.type(), value);
    }

    private Unplannable mismatch(int index, List<Overload> candidates) {
        List<FieldType> wanted = candidates.stream()
                .map(overload -> overload.parameters().get(index))
                .distinct()
                .toList();
        List<FieldType> named = wanted.stream()
                .filter(type -> type != FieldType.INT64 || !wanted.contains(FieldType.DOUBLE))
                .toList();
        String needs = named.stream().map(Casts::describe).collect(Collectors.joining(" or "));
        return refuse(
                index,
                "`" + syntax.text() + "` needs " + needs + " here, but `" + source(index) + "` is " + type(index),
                Casts.hint(source(index), type(index), named.get(0)));
    }
}
