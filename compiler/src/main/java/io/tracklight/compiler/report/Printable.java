package io.tracklight.compiler.report;

import java.util.EnumSet;
import java.util.HexFormat;
import java.util.Set;

/** Makes a user's text safe for a terminal, and tells how wide it is there. */
public final class Printable {
    private static final Set<Character.UnicodeScript> WIDE_SCRIPTS = EnumSet.of(
            Character.UnicodeScript.HAN,
            Character.UnicodeScript.HIRAGANA,
            Character.UnicodeScript.KATAKANA,
            Character.UnicodeScript.HANGUL);

    private Printable() {}

    /** With control characters, line breaks and marks that reorder text written as escapes. */
    public static String of(String text) {
        StringBuilder out = new StringBuilder();
        for (int at = 0; at < text.length(); at++) {
            char c = text.charAt(at);
            int type = Character.getType(c);
            if (type == Character.CONTROL
                    || type == Character.FORMAT
                    || type == Character.LINE_SEPARATOR
                    || type == Character.PARAGRAPH_SEPARATOR) {
                out.append("\\u").append(HexFormat.of().toHexDigits(c));
            } else {
                out.append(c);
            }
        }
        return out.toString();
    }

    /** In cells: two for an East Asian character or an emoji, and none for an accent. */
    static int width(String text) {
        return text.codePoints().map(Printable::width).sum();
    }

    private static int width(int c) {
        if (c < 0x300) {
            return 1;
        } else if (Character.getType(c) == Character.NON_SPACING_MARK) {
            return 0;
        }
        boolean punctuation = (c >= 0x3000 && c <= 0x303e) || (c >= 0xff01 && c <= 0xff60);
        boolean emoji = c >= 0x1f300 && c <= 0x1faff;
        return punctuation || emoji || WIDE_SCRIPTS.contains(Character.UnicodeScript.of(c)) ? 2 : 1;
    }
}
