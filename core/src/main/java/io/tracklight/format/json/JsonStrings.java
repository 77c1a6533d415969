package io.tracklight.format.json;

import io.tracklight.data.Bytes;

/** Undoes the escapes of a JSON string. */
final class JsonStrings {
    private JsonStrings() {}

    /** Takes a string that the scanner has checked, without its quotes. Half a surrogate pair gives invalid UTF-8. */
    static void unescape(byte[] bytes, int from, int end, Bytes out) {
        byte[] text = out.reserve(end - from);
        int size = out.size();
        int at = from;
        while (at < end) {
            if (bytes[at] != '\\') {
                text[size++] = bytes[at++];
            } else if (bytes[at + 1] != 'u') {
                text[size++] = (byte) JsonSyntax.ESCAPED.charAt(JsonSyntax.ESCAPES.indexOf(bytes[at + 1]));
                at += 2;
            } else {
                char unit = unit(bytes, at);
                at += 6;
                boolean isPair = at < end
                        && bytes[at] == '\\'
                        && bytes[at + 1] == 'u'
                        && Character.isSurrogatePair(unit, unit(bytes, at));
                size = encode(isPair ? Character.toCodePoint(unit, unit(bytes, at)) : unit, text, size);
                at += isPair ? 6 : 0;
            }
        }
        out.resize(size);
    }

    private static char unit(byte[] bytes, int escape) {
        int unit = 0;
        for (int at = escape + 2; at < escape + 6; at++) {
            unit = unit << 4 | Character.digit(bytes[at], 16);
        }
        return (char) unit;
    }

    private static int encode(int codePoint, byte[] text, int at) {
        if (codePoint < 0x80) {
            text[at] = (byte) codePoint;
            return at + 1;
        }
        int length = codePoint < 0x800 ? 2 : codePoint < 0x10000 ? 3 : 4;
        text[at] = (byte) (0xF00 >> length | codePoint >> (6 * (length - 1)));
        for (int i = 1; i < length; i++) {
            text[at + i] = (byte) (0x80 | ((codePoint >> (6 * (length - 1 - i))) & 0x3F));
        }
        return at + length;
    }
}
