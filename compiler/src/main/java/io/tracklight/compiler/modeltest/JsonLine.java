package io.tracklight.compiler.modeltest;

import io.tracklight.format.json.JsonSyntax;
import io.tracklight.model.Json;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Writes JSON on one line, as a person would. */
final class JsonLine {
    private JsonLine() {}

    static String of(Json json) {
        if (json instanceof Json.Members object) {
            return of(object, name -> true);
        } else if (json instanceof Json.Items list) {
            return list.items().stream().map(JsonLine::of).collect(Collectors.joining(", ", "[", "]"));
        }
        Json.Literal literal = (Json.Literal) json;
        String text = literal.text().value();
        return literal.kind() == Json.Literal.Kind.STRING ? JsonSyntax.quote(text) : text;
    }

    static String of(Json.Members object, Predicate<String> shown) {
        return object.members().stream()
                .filter(member -> shown.test(member.key().value()))
                .map(member -> JsonSyntax.quote(member.key().value()) + ": " + of(member.value()))
                .collect(Collectors.joining(", ", "{", "}"));
    }

    /** Accepts the fields that any of those records names, or all fields if they name none. */
    static Predicate<String> fieldsOf(List<Json.Members> records) {
        Set<String> names = records.stream()
                .flatMap(record -> record.members().stream())
                .map(member -> member.key().value())
                .collect(Collectors.toSet());
        return name -> names.isEmpty() || names.contains(name);
    }
}
