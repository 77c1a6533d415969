package io.tracklight.expression;

import io.tracklight.data.Field;
import io.tracklight.data.FieldType;
import io.tracklight.data.Role;
import io.tracklight.data.Schema;
import io.tracklight.expression.Syntax.Kind;
import io.tracklight.model.Spelling;
import io.tracklight.node.Unplannable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Resolves names and types. Parts that stand side by side are all checked, so one run shows each one's mistake. */
final class Checker {
    /** A field, and the steps that are written within its brackets. */
    private record Reference(int column, List<Paths.Step> steps) {}

    private final Schema schema;
    private final Reporter reporter;
    private final Literals literals;
    /** Fields that the stream lacks and {@code EXISTS} has asked for. From there on they read as null. */
    private final Set<String> absent = new HashSet<>();

    Checker(Schema schema, Reporter reporter) {
        this.schema = schema;
        this.reporter = reporter;
        this.literals = new Literals(schema, reporter);
    }

    Term check(Syntax syntax) {
        return switch (syntax.kind()) {
            case NUMBER, QUOTED, WORD -> literals.alone(syntax);
            case FIELD -> field(syntax, Paths::follow);
            case STEP -> Paths.follow(container(syntax), List.of(Paths.step(syntax.text())));
            case CALL -> function(syntax);
            case ARITHMETIC -> Arithmetic.bind(withParts(syntax));
            case COMPARISON -> comparison(syntax);
            case AND, OR -> Logic.chain(withParts(syntax), syntax.kind() == Kind.OR);
            case NOT -> Logic.not(withParts(syntax));
            case IN -> membership(syntax);
            case MATCHES -> matches(syntax);
            case EXISTS -> exists(syntax.part(0));
            case IS_NULL -> Logic.isNull(withParts(syntax));
        };
    }

    /** A term that is already checked, as the one argument of what is done with it next. */
    Call around(Syntax syntax, Term term) {
        return new Call(syntax, List.of(syntax), List.of(term), schema, reporter);
    }

    private Call call(Syntax syntax, List<Term> arguments) {
        return new Call(syntax, syntax.parts(), arguments, schema, reporter);
    }

    private Call withParts(Syntax syntax) {
        return call(syntax, each(syntax.parts(), this::check));
    }

    private List<Term> each(List<Syntax> parts, Function<Syntax, Term> check) {
        List<Term> terms = new ArrayList<>();
        for (Syntax part : parts) {
            try {
                terms.add(check.apply(part));
            } catch (Unplannable reported) {
                if (reporter.hasSaidEnough()) {
                    break;
                }
            }
        }
        if (terms.size() < parts.size()) {
            throw new Unplannable();
        }
        return terms;
    }

    private Term function(Syntax syntax) {
        Builtin function = Builtins.named(syntax, reporter);
        return function.binder().bind(withParts(syntax));
    }

    private Term field(Syntax syntax, BiFunction<Call, List<Paths.Step>, Term> atPath) {
        Reference reference = find(syntax);
        if (reference == null) {
            if (absent.contains(syntax.text())) {
                return Term.NULL;
            }
            throw reporter.refuse(syntax, "unknown field `" + Reporter.brief(syntax.text()) + "`", fieldHint(syntax));
        }
        Term whole = Term.column(schema, reference.column());
        return reference.steps().isEmpty() ? whole : atPath.apply(around(syntax, whole), reference.steps());
    }

    /** A field's own name wins over a path, so a name may hold dots and brackets. */
    private @Nullable Reference find(Syntax syntax) {
        String name = schema.indexOf(syntax.text()) >= 0
                ? syntax.text()
                : syntax.text().strip();
        if (schema.indexOf(name) >= 0) {
            return new Reference(schema.indexOf(name), List.of());
        }
        int longest =
                schema.visibleNames().stream().mapToInt(String::length).max().orElse(0);
        for (int end = Math.min(longest, name.length() - 1); end > 0; end--) {
            int column = ".[".indexOf(name.charAt(end)) < 0 ? -1 : schema.indexOf(name.substring(0, end));
            if (column >= 0 && Paths.hasParts(schema.field(column).type())) {
                List<Paths.Step> steps = Paths.parse(name.substring(end));
                return steps.isEmpty() ? null : new Reference(column, steps);
            }
        }
        int others = schema.column(Role.OTHERS);
        List<Paths.Step> member = others < 0 || schema.field(others).hidden() ? List.of() : Paths.parse("." + name);
        return member.isEmpty() ? null : new Reference(others, member);
    }

    private String fieldHint(Syntax field) {
        return Spelling.hint(field.text().strip(), schema.visibleNames(), "fields");
    }

    private Call container(Syntax step) {
        Call call = withParts(step);
        if (!Paths.hasParts(call.type(0))) {
            throw reporter.refuse(
                    step,
                    "`" + call.source(0) + "` is " + call.type(0) + ", which has no parts",
                    "a path leads into an ARRAY, STRUCT or ANY value; is an operator missing?");
        }
        return call;
    }

    private Term exists(Syntax subject) {
        if (subject.kind() == Kind.STEP) {
            return Paths.exists(container(subject), List.of(Paths.step(subject.text())));
        }
        if (subject.kind() != Kind.FIELD) {
            throw reporter.refuse(
                    subject, "`EXISTS` tests a field or a path", "write `[name] EXISTS`; `ISNULL` tests any value");
        }
        Reference reference = find(subject);
        if (reference == null) {
            absent.add(subject.text());
            reporter.warn(
                    subject,
                    "no field `" + Reporter.brief(subject.text()) + "` reaches this node, so it never exists",
                    fieldHint(subject));
        }
        return reference == null || reference.steps().isEmpty()
                ? Term.constant(FieldType.BOOLEAN, reference != null)
                : field(subject, Paths::exists);
    }

    private Term comparison(Syntax syntax) {
        Comparison comparison = new Comparison(syntax.text());
        if (syntax.part(0).isWord("null") || syntax.part(1).isWord("null")) {
            reporter.warn(
                    syntax, "a comparison with null is always false", "write `[name] ISNULL` or `[name] NOT ISNULL`");
            withParts(syntax);
            return Term.constant(FieldType.BOOLEAN, false);
        }
        if (syntax.part(0).isLiteral() == syntax.part(1).isLiteral()) {
            return comparison.bind(withParts(syntax));
        }
        int side = syntax.part(0).isLiteral() ? 0 : 1;
        Term subject = check(syntax.part(1 - side));
        Term literal = comparison.isEquality()
                ? candidate(syntax.part(side), syntax.part(1 - side), subject)
                : literals.beside(syntax.part(side), syntax.part(1 - side), subject.type(), false);
        return comparison.bind(call(syntax, side == 0 ? List.of(literal, subject) : List.of(subject, literal)));
    }

    private Term membership(Syntax syntax) {
        Syntax place = syntax.part(0);
        Term subject = check(place);
        List<Term> items = each(syntax.parts().subList(1, syntax.parts().size()), item -> {
            if (item.isWord("null")) {
                reporter.warn(item, "null is in no list", "test for it with `ISNULL`, or write 'null' for the word");
                return Term.NULL;
            }
            return candidate(item, place, subject);
        });
        return new Membership(items, syntax.text().startsWith("NOT"))
                .bind(call(syntax, List.of(subject)).only(0));
    }

    /** A literal that the subject is tested to be equal to. */
    private Term candidate(Syntax literal, Syntax place, Term subject) {
        Term term = literals.beside(literal, place, subject.type(), true);
        Reference reference = place.kind() == Kind.FIELD ? find(place) : null;
        Field.Vocabulary vocabulary =
                reference == null ? null : schema.field(reference.column()).vocabulary();
        if (vocabulary != null
                && term.constantValue() instanceof String word
                && !vocabulary.words().contains(word)) {
            throw reporter.refuse(
                    literal,
                    "`" + reporter.source(place) + "` is never `" + Reporter.brief(word) + "`",
                    Spelling.hint(word, vocabulary.words(), "words it holds") + "\n" + vocabulary.hint());
        }
        return term;
    }

    private Term matches(Syntax syntax) {
        Syntax pattern = syntax.part(1);
        String regex = pattern.text();
        if (pattern.kind() == Kind.WORD
                && regex.startsWith("[")
                && regex.endsWith("]")
                && schema.indexOf(regex.substring(1, regex.length() - 1)) >= 0) {
            throw reporter.refuse(
                    pattern, "a regular expression cannot come from a field", "for a character class, add quotes");
        }
        Call call = call(syntax, List.of(check(syntax.part(0)), Term.constant(FieldType.TEXT, regex)));
        return Patterns.matches(
                call.with(0, Casts.text(call.only(0))), syntax.text().startsWith("NOT"));
    }
}
