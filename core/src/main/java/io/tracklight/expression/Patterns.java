package io.tracklight.expression;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import io.tracklight.data.FieldType;
import java.util.ArrayDeque;
import java.util.Deque;

/** Regular expressions, which RE2 matches in linear time. */
final class Patterns {
    /** RE2/J writes counted repeats out and walks the result by recursion, with no limit of its own. */
    static final int LARGEST = 4000;

    private static final int DEEPEST = 100;

    private Patterns() {}

    static Term matches(Call call, boolean negated) {
        Pattern pattern = compile(call, 1);
        return Logic.nullAsFalse(call.only(0)
                .resolve(Overload.rowByRow(
                        FieldType.BOOLEAN, a -> pattern.matches((String) a[0]) != negated, FieldType.TEXT)));
    }

    static Pattern compile(Call call, int index) {
        String regex = call.fixedText(index, "regular expression");
        if (isTooLarge(regex)) {
            throw call.refuse(
                    index,
                    "the regular expression is too large",
                    "it may have " + LARGEST + " characters with its counted repeats written out, and " + DEEPEST
                            + " levels of groups; for a long list of values use `IN`");
        }
        try {
            return Pattern.compile(regex);
        } catch (PatternSyntaxException e) {
            throw call.refuse(
                    index,
                    "bad regular expression: " + e.getDescription() + ": `" + Reporter.brief(e.getPattern()) + "`",
                    "the syntax is RE2's, which has no look-around or back-references; any text is `.*`");
        }
    }

    /** The end of the escape, character class or single character that starts there. */
    static int endOfAtom(String regex, int from) {
        int at = from + 1;
        if (regex.charAt(from) == '\\') {
            at++;
        } else if (regex.charAt(from) == '[') {
            at += regex.startsWith("^]", at) ? 2 : regex.startsWith("]", at) ? 1 : 0;
            while (at < regex.length() && regex.charAt(at) != ']') {
                at += regex.charAt(at) == '\\' ? 2 : 1;
            }
            at++;
        }
        return Math.min(at, regex.length());
    }

    private static boolean isTooLarge(String regex) {
        Deque<Long> groupStarts = new ArrayDeque<>();
        long size = regex.length() > 10 * LARGEST ? regex.length() : 0;
        long lastAtom = 0;
        for (int at = 0; at < regex.length() && size <= LARGEST; at = endOfAtom(regex, at)) {
            char next = regex.charAt(at);
            if (next == '{') {
                lastAtom *= mostRepeats(regex, at + 1);
                size += lastAtom;
                continue;
            }
            if (next == '(') {
                groupStarts.push(size);
            }
            size++;
            lastAtom = next == ')' && !groupStarts.isEmpty() ? size - groupStarts.pop() : 1;
            if (groupStarts.size() > DEEPEST) {
                return true;
            }
        }
        return size > LARGEST;
    }

    private static long mostRepeats(String regex, int from) {
        long most = 1;
        long number = 0;
        for (int at = from; at < regex.length() && "0123456789,".indexOf(regex.charAt(at)) >= 0; at++) {
            number = regex.charAt(at) == ',' ? 0 : Math.min(LARGEST, 10 * number + regex.charAt(at) - '0');
            most = Math.max(most, number);
        }
        return most;
    }
}
