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
        if (foldsForever(regex)) {
            throw call.refuse(
                    index,
                    "a regular expression that ignores case cannot name the letters U+1C80 to U+1C88",
                    "leave them out of the range, or drop `(?i)` and match against `lower([name])`");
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

    /** RE2/J 1.8 never returns from folding the case of these letters, which are newer than its tables. */
    private static boolean foldsForever(String regex) {
        if (!Pattern.compile("\\(\\?[imsU]*i").matcher(regex).find()) {
            return false;
        }
        String plain = java.util.regex.Pattern.compile("\\\\x\\{0*+(\\p{XDigit}{3,6})}")
                .matcher(regex)
                .replaceAll(escape -> String.valueOf((char) Math.min(0xFFFF, Integer.parseInt(escape.group(1), 16))));
        int firstClass = plain.indexOf('[');
        int lastClass = plain.lastIndexOf(']');
        for (int at = 0; at < plain.length(); at++) {
            int dash = at > 0 && plain.charAt(at - 1) == '\\' ? at - 2 : at - 1;
            boolean endsRange = firstClass >= 0 && dash > firstClass && at < lastClass && plain.charAt(dash) == '-';
            if (plain.charAt(at) >= 0x1C80 && plain.charAt(endsRange ? dash - 1 : at) <= 0x1C88) {
                return true;
            }
        }
        return false;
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
