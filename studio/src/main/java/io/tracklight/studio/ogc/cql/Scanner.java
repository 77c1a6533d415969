package io.tracklight.studio.ogc.cql;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a filter's text from left to right. Each method passes over spaces first. */
final class Scanner {
    static final Pattern NAME = Pattern.compile("[\\p{L}_:][\\p{L}\\p{M}\\p{N}_:.]*+");

    private static final Pattern NUMBER = Pattern.compile("[+-]?(?:\\d++\\.?\\d*+|\\.\\d++)(?:[eE][+-]?\\d++)?");

    private final String text;
    private int at;

    Scanner(String text) {
        this.text = text;
    }

    /** Where the next token starts. */
    int position() {
        while (at < text.length()
                && (Character.isWhitespace(text.charAt(at)) || Character.isSpaceChar(text.charAt(at)))) {
            at++;
        }
        return at;
    }

    boolean isAtEnd() {
        return position() == text.length();
    }

    boolean sees(String symbol) {
        return text.startsWith(symbol, position());
    }

    boolean takes(String symbol) {
        boolean found = sees(symbol);
        at += found ? symbol.length() : 0;
        return found;
    }

    void expect(String symbol) {
        if (!takes(symbol)) {
            throw expected("`" + symbol + "`");
        }
    }

    /** The name or keyword that comes next, which stays unread; empty if none does. */
    String word() {
        return peek(NAME);
    }

    boolean takesWord(String keyword) {
        boolean found = word().equalsIgnoreCase(keyword);
        at += found ? keyword.length() : 0;
        return found;
    }

    void expectWord(String keyword) {
        if (!takesWord(keyword)) {
            throw expected(keyword);
        }
    }

    private String peek(Pattern pattern) {
        Matcher matcher = pattern.matcher(text).region(position(), text.length());
        return matcher.lookingAt() ? matcher.group() : "";
    }

    Number number() {
        String digits = peek(NUMBER);
        Number number = Ordering.number(digits);
        if (number == null) {
            throw expected("a value");
        }
        at += digits.length();
        return number;
    }

    /** What stands between two such quotes. One inside is doubled, or has a backslash before it, as a backslash may. */
    String quoted(String quote) {
        return quoted(quote, false);
    }

    /** A text for LIKE, which reads the backslashes itself. */
    String pattern() {
        return quoted("'", true);
    }

    private String quoted(String quote, boolean keepsEscapes) {
        expect(quote);
        StringBuilder content = new StringBuilder();
        for (; at < text.length(); at++) {
            if (text.startsWith(quote + quote, at)
                    || text.startsWith("\\" + quote, at)
                    || (!keepsEscapes && text.startsWith("\\\\", at))) {
                at++;
            } else if (text.startsWith(quote, at)) {
                at++;
                return content.toString();
            } else if (text.startsWith("\\\\", at)) {
                content.append(text.charAt(at++));
            }
            content.append(text.charAt(at));
        }
        throw expected("the closing " + quote);
    }

    /** All up to the end of the next pair of brackets. */
    String throughBrackets() {
        int from = position();
        for (int depth = 0; at < text.length(); ) {
            char next = text.charAt(at++);
            depth += next == '(' ? 1 : next == ')' ? -1 : 0;
            if (next == ')' && depth <= 0) {
                return text.substring(from, at);
            }
        }
        throw expected("`)`");
    }

    IllegalArgumentException expected(String what) {
        String found = isAtEnd() ? "it ends" : "it has `" + text.substring(at, Math.min(text.length(), at + 20)) + "`";
        return new IllegalArgumentException(
                "`filter` needs " + what + " at character " + (at + 1) + ", where " + found);
    }
}
