package io.tracklight.expression;

import java.util.List;

/**
 * A part of an expression as written, before names and types are known.
 *
 * @param text a literal's content, a name, or an operator in its usual spelling
 * @param from the first character in the expression
 * @param to the character after the last
 * @param depth the longest way down to a leaf
 */
record Syntax(Kind kind, String text, List<Syntax> parts, int from, int to, int depth) {
    /** The forms of the language. */
    enum Kind {
        NUMBER,
        QUOTED,
        /** Unquoted: {@code true}, {@code false}, {@code null}, or text where it is compared with a field. */
        WORD,
        FIELD,
        /** One step into the only part. */
        STEP,
        CALL,
        ARITHMETIC,
        COMPARISON,
        AND,
        OR,
        NOT,
        /** The subject, then the items. */
        IN,
        /** The subject, then the pattern. */
        MATCHES,
        EXISTS,
        IS_NULL
    }

    static Syntax leaf(Kind kind, String text, int from, int to) {
        return new Syntax(kind, text, List.of(), from, to, 0);
    }

    Syntax part(int index) {
        return parts.get(index);
    }

    boolean isLiteral() {
        return kind == Kind.NUMBER || kind == Kind.QUOTED || kind == Kind.WORD;
    }

    boolean isWord(String word) {
        return kind == Kind.WORD && text.equalsIgnoreCase(word);
    }
}
