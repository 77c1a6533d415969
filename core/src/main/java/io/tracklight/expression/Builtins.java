package io.tracklight.expression;

import static io.tracklight.data.FieldType.BOOLEAN;
import static io.tracklight.data.FieldType.DATETIME;
import static io.tracklight.data.FieldType.DOUBLE;

import io.tracklight.model.Spelling;
import java.util.List;

/** The table of functions. It is loaded by the first expression that calls one. */
final class Builtins {
    /** A part of the reference. */
    record Group(String title, List<Builtin> functions) {}

    static final List<Group> GROUPS = List.of(
            new Group("Choices", ChoiceFunctions.all()),
            new Group("Casts", casts()),
            new Group("Text, arrays and structs", TextFunctions.all()),
            new Group("Maths", MathFunctions.all()),
            new Group("Time", TimeFunctions.all()),
            new Group("Geometry", GeoFunctions.all()));

    private Builtins() {}

    /** The function that is called there, whatever the case of its name. */
    static Builtin named(Syntax call, Reporter reporter) {
        List<Builtin> all =
                GROUPS.stream().flatMap(group -> group.functions().stream()).toList();
        List<Builtin> forms = all.stream()
                .filter(function -> function.name().equalsIgnoreCase(call.text()))
                .toList();
        if (forms.isEmpty()) {
            String hint = call.text().equalsIgnoreCase("now")
                    ? "a replay must give the same result, so expressions cannot read the clock: use a time field"
                    : Spelling.hint(
                            call.text(),
                            all.stream().map(Builtin::name).distinct().toList(),
                            "functions");
            throw reporter.refuse(
                    call.from(),
                    call.from() + call.text().length(),
                    "unknown function `" + Reporter.brief(call.text()) + "`",
                    hint);
        }
        int count = call.parts().size();
        return forms.stream()
                .filter(form -> form.takes(count))
                .findFirst()
                .orElseThrow(() -> reporter.refuse(
                        call,
                        "`" + call.text() + "` cannot take " + count + (count == 1 ? " argument" : " arguments"),
                        "write `"
                                + String.join(
                                        "` or `",
                                        forms.stream().map(Builtin::signature).toList()) + "`"));
    }

    private static List<Builtin> casts() {
        return List.of(
                Builtin.of(
                        "toText(value)",
                        "The value as a sender writes it; a geometry as WKT, bytes as base64.",
                        Casts::text),
                Builtin.of(
                        "toInt(value)",
                        "An INT64. A DOUBLE loses its fraction; text must be a whole number.",
                        call -> Casts.whole(call, number -> number < 0 ? Math.ceil(number) : Math.floor(number))),
                Builtin.of(
                        "toDouble(value)",
                        "A DOUBLE from a number, text or boolean.",
                        call -> Casts.convert(call, DOUBLE)),
                Builtin.of("toBoolean(value)", "Reads `true`, `false`, 1 and 0.", call -> Casts.convert(call, BOOLEAN)),
                Builtin.of(
                        "toTime(value)",
                        "Reads text or a number as the stream's receiver reads a time.",
                        call -> Casts.convert(call, DATETIME)));
    }
}
