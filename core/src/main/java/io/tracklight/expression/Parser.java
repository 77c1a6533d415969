package io.tracklight.expression;

import io.tracklight.expression.Syntax.Kind;
import io.tracklight.node.Unplannable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Parses by recursive descent, a method for each level of precedence. Stops at the first mistake. */
final class Parser {
    static final int LONGEST = 1_000_000;

    /** Longer spellings first. */
    private static final List<String> COMPARISONS = List.of("==", "!=", "<>", "<=", ">=", "=", "<", ">");

    private final Lexer lexer;
    private final Reporter reporter;
    private int nesting;

    private Parser(String text, Reporter reporter) {
        this.lexer = new Lexer(text, reporter);
        this.reporter = reporter;
    }

    static Syntax parse(String text, Reporter reporter) {
        if (text.length() > LONGEST) {
            throw reporter.refuse(
                    0, 1, "the expression is longer than " + LONGEST + " characters", "split it over several nodes");
        }
        return new Parser(text, reporter).whole();
    }

    private Syntax whole() {
        Syntax whole = or();
        if (!lexer.isAtEnd()) {
            throw lexer.unexpected(
                    "an operator",
                    lexer.sees(')')
                            ? "no `(` is open here"
                            : "join conditions with `&&` or `||`, and put text of several words in quotes");
        }
        return whole;
    }

    private Syntax or() {
        return chain(Kind.OR, "||", this::and);
    }

    private Syntax and() {
        return chain(Kind.AND, "&&", this::not);
    }

    /** One flat node, so that a chain of any length adds one level. */
    private Syntax chain(Kind kind, String symbol, Supplier<Syntax> operand) {
        int from = lexer.start();
        List<Syntax> parts = new ArrayList<>();
        do {
            parts.add(operand.get());
        } while (lexer.take(symbol) || lexer.takeKeyword(kind.name()));
        return parts.size() == 1 ? parts.get(0) : node(kind, symbol, from, parts);
    }

    private Syntax not() {
        int from = lexer.start();
        return lexer.take("!") || lexer.takeKeyword("NOT") ? negated(from, nested(this::not)) : test();
    }

    private Syntax test() {
        int from = lexer.start();
        if (lexer.takeKeyword("EXISTS")) {
            return node(Kind.EXISTS, "EXISTS", from, List.of(path()));
        }
        if (lexer.takeKeyword("ISNULL")) {
            return node(Kind.IS_NULL, "ISNULL", from, List.of(path()));
        }
        Syntax subject = sum();
        String operator = takeAny(COMPARISONS);
        if (operator != null) {
            return comparison(from, subject, operator);
        }
        boolean is = lexer.takeKeyword("IS");
        boolean not = lexer.takeKeyword("NOT");
        Syntax test = is && lexer.takeKeyword("NULL")
                ? node(Kind.IS_NULL, "ISNULL", from, List.of(subject))
                : keywordTest(from, subject, not);
        if (test == null) {
            if (is || not) {
                throw lexer.unexpected(
                        is ? "`NULL`" : "`IN`, `MATCHES`, `EXISTS` or `ISNULL`",
                        "values are compared with `=` and `!=`");
            }
            return subject;
        }
        return not && (test.kind() == Kind.IS_NULL || test.kind() == Kind.EXISTS) ? negated(from, test) : test;
    }

    /** {@code NOT IN} and {@code NOT MATCHES} are comparisons of their own, since they too are false for null. */
    private @Nullable Syntax keywordTest(int from, Syntax subject, boolean not) {
        String prefix = not ? "NOT " : "";
        if (lexer.takeKeyword("IN")) {
            return node(Kind.IN, prefix + "IN", from, subjectAndItems(subject));
        }
        if (lexer.takeKeyword("MATCHES")) {
            Syntax pattern = lexer.seesQuote() ? lexer.quoted() : lexer.pattern();
            return node(Kind.MATCHES, prefix + "MATCHES", from, List.of(subject, pattern));
        }
        if (lexer.takeKeyword("EXISTS")) {
            return node(Kind.EXISTS, "EXISTS", from, List.of(subject));
        }
        return lexer.takeKeyword("ISNULL") ? node(Kind.IS_NULL, "ISNULL", from, List.of(subject)) : null;
    }

    private Syntax comparison(int from, Syntax left, String operator) {
        String usual = operator.equals("==") ? "=" : operator.equals("<>") ? "!=" : operator;
        Syntax comparison = node(Kind.COMPARISON, usual, from, List.of(left, sum()));
        int next = lexer.start();
        if (takeAny(COMPARISONS) != null) {
            throw reporter.refuse(
                    next, lexer.end(), "comparisons cannot be chained", "join them, as in `1 < [x] && [x] < 5`");
        }
        return comparison;
    }

    private List<Syntax> subjectAndItems(Syntax subject) {
        List<Syntax> parts = new ArrayList<>(List.of(subject));
        int open = lexer.start();
        String closer = lexer.take("(") ? ")" : lexer.take("[") ? "]" : null;
        do {
            parts.add(lexer.seesQuote() ? lexer.quoted() : lexer.item());
        } while (lexer.take(","));
        if (closer != null) {
            close(open, closer, "`,` or `" + closer + "`");
        }
        if ("]".equals(closer) && parts.size() == 2 && parts.get(1).kind() == Kind.WORD) {
            throw reporter.refuse(
                    open,
                    lexer.end(),
                    "`IN` takes a list of fixed values, not a field",
                    "to look into an array, write `contains([array], value)`; a list of one word is `(word)`");
        }
        return parts;
    }

    private Syntax sum() {
        return arithmetic(List.of("+", "-"), this::product);
    }

    private Syntax product() {
        return arithmetic(List.of("*", "/", "%"), this::signed);
    }

    private Syntax arithmetic(List<String> operators, Supplier<Syntax> operand) {
        int from = lexer.start();
        Syntax left = operand.get();
        for (String operator = takeAny(operators); operator != null; operator = takeAny(operators)) {
            left = node(Kind.ARITHMETIC, operator, from, List.of(left, operand.get()));
        }
        return left;
    }

    private Syntax signed() {
        int from = lexer.start();
        if (!lexer.seesNumber() && lexer.take("-")) {
            return node(Kind.ARITHMETIC, "-", from, List.of(nested(this::signed)));
        }
        return lexer.take("!") ? negated(from, nested(this::signed)) : path();
    }

    /** A value and the steps that are written straight after it: {@code [stops][0].name}. */
    private Syntax path() {
        int from = lexer.start();
        Syntax value = value();
        while (!value.isLiteral() && lexer.start() == lexer.end() && (lexer.sees('[') || lexer.sees('.'))) {
            String step = lexer.sees('[') ? lexer.bracketed().text() : memberName();
            value = node(Kind.STEP, step, from, List.of(value));
        }
        return value;
    }

    private String memberName() {
        lexer.take(".");
        if (!lexer.seesWord()) {
            throw lexer.unexpected("a name", "a path is written as `[position].lat` or `[position.lat]`");
        }
        return lexer.name();
    }

    private Syntax value() {
        int from = lexer.start();
        if (lexer.take("(")) {
            Syntax inner = nested(this::or);
            close(from, ")", "an operator or `)`");
            return inner;
        }
        if (lexer.sees('[')) {
            return lexer.bracketed();
        }
        if (lexer.seesQuote()) {
            return lexer.quoted();
        }
        if (!lexer.seesNumber() && !lexer.seesWord()) {
            throw lexer.unexpected("a value", "a value is a `[field]`, a number, 'text' or a function call");
        }
        Syntax word = lexer.numberOrWord();
        return word.kind() == Kind.WORD && lexer.sees('(') ? call(word) : word;
    }

    private Syntax call(Syntax name) {
        int open = lexer.start();
        lexer.take("(");
        List<Syntax> arguments = new ArrayList<>();
        if (!lexer.take(")")) {
            do {
                arguments.add(nested(this::or));
            } while (lexer.take(","));
            close(open, ")", "`,` or `)`");
        }
        return node(Kind.CALL, name.text(), name.from(), arguments);
    }

    private void close(int open, String closer, String expected) {
        if (lexer.isAtEnd()) {
            throw reporter.refuse(open, open + 1, "this bracket is never closed", "add `" + closer + "`");
        }
        if (!lexer.take(closer)) {
            throw lexer.unexpected(expected, "text of several words goes in quotes");
        }
    }

    private @Nullable String takeAny(List<String> symbols) {
        for (String symbol : symbols) {
            if (lexer.take(symbol)) {
                return symbol;
            }
        }
        return null;
    }

    private Syntax negated(int from, Syntax condition) {
        return node(Kind.NOT, "!", from, List.of(condition));
    }

    private Syntax nested(Supplier<Syntax> inner) {
        if (++nesting > reporter.maxDepth()) {
            throw tooDeep();
        }
        Syntax parsed = inner.get();
        nesting--;
        return parsed;
    }

    private Syntax node(Kind kind, String text, int from, List<Syntax> parts) {
        int depth = 0;
        for (Syntax part : parts) {
            depth = Math.max(depth, part.depth());
        }
        if (depth >= reporter.maxDepth()) {
            throw tooDeep();
        }
        return new Syntax(kind, text, parts, from, lexer.end(), depth + 1);
    }

    private Unplannable tooDeep() {
        return reporter.refuse(
                lexer.end() - 1,
                lexer.end(),
                "the expression is nested more than " + reporter.maxDepth() + " levels deep",
                "each bracket, call and arithmetic operator is a level: compute a part in an earlier node, or raise `tracklight.maxExpressionDepth`");
    }
}
