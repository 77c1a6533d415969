package io.tracklight.expression;

import java.util.List;

/**
 * The one declaration of a function. Checks, hints and the reference come from it.
 *
 * @param parameters their names; one that ends in {@code ?} may be left out, and {@code ...} stands for any more
 * @param help Markdown for one table cell
 */
record Builtin(String name, List<String> parameters, String help, Binder binder) {
    /** Checks the arguments' types, and makes the term. Their number has been checked. */
    @FunctionalInterface
    interface Binder {
        Term bind(Call call);
    }

    /** Takes a signature such as {@code round(number, digits?)}. */
    static Builtin of(String signature, String help, Binder binder) {
        int open = signature.indexOf('(');
        String parameters = signature.substring(open + 1, signature.length() - 1);
        return new Builtin(
                signature.substring(0, open),
                parameters.isEmpty() ? List.of() : List.of(parameters.split(", ", -1)),
                help,
                binder);
    }

    static Builtin of(String signature, String help, Overload... overloads) {
        return of(signature, help, call -> call.resolve(overloads));
    }

    String signature() {
        return name + "(" + String.join(", ", parameters) + ")";
    }

    boolean takes(int count) {
        long fewest = parameters.stream()
                .filter(parameter -> !parameter.endsWith("?") && !parameter.equals("..."))
                .count();
        return count >= fewest && (count <= parameters.size() || parameters.contains("..."));
    }
}
