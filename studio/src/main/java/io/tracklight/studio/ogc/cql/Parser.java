package io.tracklight.studio.ogc.cql;

import com.google.re2j.Pattern;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Reads conditions and scalar values. It also knows ILIKE, which GDAL sends. */
final class Parser {
    static final Set<String> KEYWORDS =
            Set.of("AND", "OR", "NOT", "IS", "NULL", "LIKE", "ILIKE", "BETWEEN", "IN", "TRUE", "FALSE");

    private static final int DEEPEST = 64;

    private final Scanner in;
    private final Consumer<String> names;
    private final Ordering ordering = new Ordering();
    private int depth;

    Parser(String text, Consumer<String> names) {
        in = new Scanner(text);
        this.names = names;
    }

    Term filter() {
        Term filter = disjunction();
        if (!in.isAtEnd()) {
            throw in.expected("AND or OR");
        }
        return filter;
    }

    private Term disjunction() {
        return series("OR", true, () -> series("AND", false, this::factor));
    }

    private Term series(String keyword, boolean deciding, Supplier<Term> part) {
        List<Term> terms = new ArrayList<>();
        do {
            terms.add(part.get());
        } while (in.takesWord(keyword));
        return Term.junction(deciding, terms);
    }

    private Term factor() {
        if (in.takesWord("NOT")) {
            return Term.not(nested(this::factor));
        } else if (in.sees("(")) {
            return bracketed(this::disjunction);
        }
        return SpatialFunction.comesNext(in) ? SpatialFunction.parse(in) : predicate();
    }

    private Term bracketed(Supplier<Term> content) {
        in.expect("(");
        Term term = nested(content);
        in.expect(")");
        return term;
    }

    private Term nested(Supplier<Term> content) {
        if (++depth > DEEPEST) {
            throw new IllegalArgumentException("`filter` is nested more than " + DEEPEST + " deep");
        }
        Term term = content.get();
        depth--;
        return term;
    }

    private Term predicate() {
        boolean isTruth = in.word().matches("(?i)true|false");
        Term value = scalar();
        for (String operator : Ordering.OPERATORS) {
            if (in.takes(operator)) {
                return ordering.comparison(operator, value, scalar());
            }
        }
        if (in.takesWord("IS")) {
            boolean negated = in.takesWord("NOT");
            in.expectWord("NULL");
            return row -> (value.of(row) == null) != negated;
        } else if (in.takesWord("NOT")) {
            return Term.not(membership(value));
        }
        return isTruth ? value : membership(value);
    }

    private Term membership(Term value) {
        if (in.takesWord("BETWEEN")) {
            Term fromLow = ordering.comparison(">=", value, scalar());
            in.expectWord("AND");
            return Term.junction(false, List.of(fromLow, ordering.comparison("<=", value, scalar())));
        } else if (in.takesWord("IN")) {
            return bracketed(() -> {
                List<Term> equalities = new ArrayList<>();
                do {
                    equalities.add(ordering.comparison("=", value, scalar()));
                } while (in.takes(","));
                return Term.junction(true, equalities);
            });
        } else if (in.takesWord("ILIKE")) {
            return like(folded(value), fold(in.pattern()));
        } else if (in.takesWord("LIKE")) {
            return like(value, in.takesWord("CASEI") ? fold(argument()) : in.pattern());
        }
        throw in.expected("a comparison, LIKE, BETWEEN, IN or IS NULL");
    }

    private static Term like(Term value, String pattern) {
        StringBuilder regex = new StringBuilder();
        int[] characters = pattern.codePoints().toArray();
        for (int i = 0; i < characters.length; i++) {
            if (characters[i] == '%' || characters[i] == '_') {
                regex.append(characters[i] == '%' ? ".*" : ".");
            } else {
                i += characters[i] == '\\' && i + 1 < characters.length ? 1 : 0;
                regex.append(Pattern.quote(Character.toString(characters[i])));
            }
        }
        Pattern compiled = Pattern.compile(regex.toString(), Pattern.DOTALL);
        return row -> {
            Object text = value.of(row);
            return (text instanceof String || text instanceof Number) ? compiled.matches(text.toString()) : null;
        };
    }

    private Term scalar() {
        String word = in.word();
        if (in.sees("\"")) {
            return property(in.quoted("\""));
        } else if (word.isEmpty()) {
            return literal(in.sees("'") ? in.quoted("'") : in.number());
        } else if (in.takesWord("TRUE") || in.takesWord("FALSE")) {
            return literal(word.equalsIgnoreCase("TRUE"));
        } else if (KEYWORDS.contains(word.toUpperCase(Locale.ROOT))) {
            throw in.expected("a value");
        }
        in.expectWord(word);
        return in.sees("(") ? function(word) : property(word);
    }

    private Term function(String name) {
        if (name.equalsIgnoreCase("CASEI")) {
            return folded(bracketed(this::scalar));
        } else if (!name.matches("(?i)timestamp|date")) {
            throw new IllegalArgumentException("`filter` has the function " + name
                    + "; there are CASEI, TIMESTAMP, DATE and " + SpatialFunction.names());
        }
        String text = argument();
        Ordering.Time time = ordering.time(text);
        if (time == null) {
            throw new IllegalArgumentException(
                    "`filter` has '" + text + "', which is no time like 2024-05-01T12:00:00Z");
        }
        return literal(time);
    }

    private String argument() {
        in.expect("(");
        String text = in.pattern();
        in.expect(")");
        return text;
    }

    private Term property(String name) {
        if (name.equals(Cql.GEOMETRY)) {
            return row -> row.feature().place();
        }
        names.accept(name);
        return Term.property(name);
    }

    private static Term literal(Object value) {
        return row -> value;
    }

    private static Term folded(Term term) {
        return row -> {
            Object value = term.of(row);
            return value instanceof String text ? fold(text) : value;
        };
    }

    /** By way of upper case, so that ß meets SS. */
    private static String fold(String text) {
        return text.toUpperCase(Locale.ROOT).toLowerCase(Locale.ROOT);
    }
}
