package io.tracklight.expression;

import io.tracklight.expression.Syntax.Kind;
import io.tracklight.node.Unplannable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads the pieces of an expression as the parser asks for them. There is no token stream, because what follows
 * {@code IN} and {@code MATCHES} has rules of its own.
 */
final class Lexer {
    private static final Pattern NUMBER = Pattern.compile("[+-]?+(?:\\d++\\.?+\\d*+|\\.\\d++)(?:[eE][+-]?+\\d++)?+");
    private static final Pattern AFTER_PATTERN =
            Pattern.compile("&&|\\|\\||\\s(?:AND|OR)\\s|\\s(?i:and|or)\\s++[\\[(!]");

    private final String text;
    private final Reporter reporter;
    private int at;
    private int end;

    Lexer(String text, Reporter reporter) {
        this.text = text;
        this.reporter = reporter;
    }

    /** Where the next piece starts. */
    int start() {
        while (at < text.length() && isSpace(text.charAt(at))) {
            at++;
        }
        return at;
    }

    /** Where the last piece ended. */
    int end() {
        return end;
    }

    boolean isAtEnd() {
        return start() == text.length();
    }

    boolean sees(char symbol) {
        return charAt(start()) == symbol;
    }

    boolean seesQuote() {
        return sees('\'') || sees('"');
    }

    boolean seesWord() {
        return isWordPart(start());
    }

    boolean seesNumber() {
        return NUMBER.matcher(text).region(start(), text.length()).lookingAt();
    }

    /** Takes an operator, whose characters may stand apart as in iServer's {@code > =}. */
    boolean take(String symbol) {
        int before = start();
        for (int i = 0; i < symbol.length(); i++) {
            if (!sees(symbol.charAt(i))) {
                at = before;
                return false;
            }
            at++;
        }
        moveTo(at);
        return true;
    }

    /** Takes a keyword in any case. */
    boolean takeKeyword(String keyword) {
        int after = start() + keyword.length();
        if (!text.regionMatches(true, at, keyword, 0, keyword.length()) || isWordPart(after)) {
            return false;
        }
        moveTo(after);
        return true;
    }

    /** A number, or a word such as {@code ENTER}, {@code 7A} or {@code AB-123}. */
    Syntax numberOrWord() {
        int from = start();
        Matcher number = NUMBER.matcher(text).region(from, text.length());
        int to = from;
        if (number.lookingAt()) {
            to = number.end();
            if (!isWordPart(to)) {
                return piece(Kind.NUMBER, from, to);
            }
        }
        while (isWordPart(to) || ("-.:".indexOf(charAt(to)) >= 0 && isWordPart(to + 1))) {
            to += Character.charCount(text.codePointAt(to));
        }
        return piece(Kind.WORD, from, to);
    }

    /** The name after a dot in a path. */
    String name() {
        int from = start();
        int to = from;
        while (isWordPart(to)) {
            to += Character.charCount(text.codePointAt(to));
        }
        return piece(Kind.WORD, from, to).text();
    }

    /** A backslash is an ordinary character, so that patterns read as they are; a quote is written twice. */
    Syntax quoted() {
        int from = start();
        String quote = text.substring(from, from + 1);
        int close = text.indexOf(quote, from + 1);
        while (close >= 0 && text.startsWith(quote, close + 1)) {
            close = text.indexOf(quote, close + 2);
        }
        if (close < 0) {
            throw reporter.refuse(
                    from,
                    text.length(),
                    "this text has no closing quote",
                    "end it with " + quote + "; a quote within text is written twice");
        }
        moveTo(close + 1);
        return Syntax.leaf(Kind.QUOTED, text.substring(from + 1, close).replace(quote + quote, quote), from, end);
    }

    /** What stands between a square bracket and its partner. */
    Syntax bracketed() {
        int from = start();
        int open = 0;
        for (int i = from; i < text.length(); i++) {
            if (text.charAt(i) == '[') {
                open++;
            } else if (text.charAt(i) == ']' && --open == 0) {
                moveTo(i + 1);
                return Syntax.leaf(Kind.FIELD, text.substring(from + 1, i), from, end);
            }
        }
        throw reporter.refuse(from, from + 1, "this `[` is never closed", "a field is written as `[name]`");
    }

    /** An unquoted item of an {@code IN} list. */
    Syntax item() {
        int from = start();
        int to = from;
        while (to < text.length() && !isSpace(text.charAt(to)) && ",()[]&|'\"".indexOf(text.charAt(to)) < 0) {
            to++;
        }
        if (to == from) {
            throw unexpected("a number, a word or quoted text", "a list holds fixed values, as in `[id] IN (1, 3, 5)`");
        }
        return piece(NUMBER.matcher(text).region(from, to).matches() ? Kind.NUMBER : Kind.WORD, from, to);
    }

    /** An unquoted regular expression: up to the next condition, or to a parenthesis that it did not open. */
    Syntax pattern() {
        int from = start();
        Matcher after = AFTER_PATTERN.matcher(text);
        int open = 0;
        int to = from;
        for (int i = from; i < text.length(); ) {
            char next = text.charAt(i);
            if (open == 0 && (next == ')' || after.region(i, text.length()).lookingAt())) {
                break;
            }
            open += next == '(' ? 1 : next == ')' ? -1 : 0;
            i = Patterns.endOfAtom(text, i);
            to = isSpace(next) ? to : i;
        }
        if (to == from) {
            throw unexpected("a regular expression", "write one as in `[name] MATCHES 'bus-\\d+'`");
        }
        return piece(Kind.WORD, from, to);
    }

    /** Reports the next piece as out of place. */
    Unplannable unexpected(String expected, String hint) {
        if (isAtEnd()) {
            return reporter.refuse(end, end, "expected " + expected + ", but the expression ends here", hint);
        }
        int from = start();
        if (seesWord()) {
            numberOrWord();
        } else if (seesQuote()) {
            quoted();
        } else if (sees('[')) {
            bracketed();
        } else {
            moveTo(from + Character.charCount(text.codePointAt(from)));
        }
        String found = text.substring(from, end);
        String message = "expected " + expected + ", found `" + Reporter.brief(found) + "`";
        return reporter.refuse(from, end, message, hintAt(found, hint));
    }

    private static String hintAt(String found, String otherwise) {
        return switch (found) {
            case "&", "|" -> "conditions are joined with `&&` and `||`";
            case "^" -> "a power is written as `pow(base, exponent)`";
            case "?" -> "a choice is written as `if(condition, value, otherwise)`";
            case "‘", "’", "“", "”" -> "text takes straight quotes: ' or \"";
            case "（", "）", "，", "＞", "＜", "＝", "【", "】" -> "this is a full-width character: use the ASCII one";
            case "LIKE", "like" -> "use `MATCHES` with a regular expression, or `startsWith`, `endsWith` or `contains`";
            case "BETWEEN", "between" -> "write both bounds out, as in `[x] >= 1 && [x] <= 5`";
            default -> otherwise;
        };
    }

    private Syntax piece(Kind kind, int from, int to) {
        moveTo(to);
        return Syntax.leaf(kind, text.substring(from, to), from, to);
    }

    private void moveTo(int position) {
        at = position;
        end = position;
    }

    private char charAt(int position) {
        return position < text.length() ? text.charAt(position) : 0;
    }

    private boolean isWordPart(int position) {
        if (position >= text.length()) {
            return false;
        }
        int letter = text.codePointAt(position);
        return letter == '_' || (Character.isUnicodeIdentifierPart(letter) && !Character.isIdentifierIgnorable(letter));
    }

    private static boolean isSpace(char c) {
        return Character.isWhitespace(c) || Character.isSpaceChar(c);
    }
}
