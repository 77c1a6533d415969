package io.tracklight.format.json;

import io.tracklight.data.Bytes;
import io.tracklight.data.BytesReader;

/**
 * Finds the end of JSON that need not be valid, by its brackets and its layout. It takes the text a piece at a time and
 * keeps none of it.
 */
final class JsonSkipper {
    private int depth;
    private boolean inString;
    private boolean afterBackslash;
    private boolean endsWithBrackets;
    private boolean onFirstLine;
    private boolean lineGoesOn;

    /** How far the first line was indented, or -1 if something else stood before the value. */
    private int firstIndent;

    /** The spaces so far on a line that has had nothing else, or -1. */
    private int indent;

    /**
     * Starts on a value.
     *
     * @param openBrackets how many are open already
     * @param stopsAtBrackets whether it ends where its brackets close; else the rest of that line belongs to it
     */
    void start(int openBrackets, boolean stopsAtBrackets, int lineIndent) {
        depth = openBrackets;
        endsWithBrackets = stopsAtBrackets;
        firstIndent = lineIndent;
        onFirstLine = openBrackets == 0;
        inString = afterBackslash = lineGoesOn = false;
        indent = -1;
    }

    /** Goes on through those bytes. Returns the value's end, or -1 if it lies beyond them. */
    int findEnd(byte[] bytes, int from, int limit) {
        for (int at = from; at < limit; at++) {
            byte character = bytes[at];
            if (character == '\n') {
                if (depth <= 0 || (onFirstLine && (inString || !lineGoesOn))) {
                    return at;
                }
                onFirstLine = inString = afterBackslash = false;
                indent = 0;
            } else if (inString) {
                inString = afterBackslash || character != '"';
                afterBackslash = !afterBackslash && character == '\\';
            } else if (JsonScanner.isSpace(character)) {
                indent += indent < 0 ? 0 : 1;
            } else {
                boolean opens = character == '{' || character == '[';
                boolean closes = character == '}' || character == ']';
                boolean startsNextRecord = opens && indent >= 0 && indent <= Math.max(firstIndent, 0);
                if (startsNextRecord || (endsWithBrackets && depth == 0 && (character == ',' || character == ']'))) {
                    return at;
                }
                indent = -1;
                inString = character == '"';
                lineGoesOn = opens || character == ',';
                depth += opens ? 1 : closes ? -1 : 0;
                if (closes && depth <= 0 && endsWithBrackets) {
                    return at + 1;
                }
            }
        }
        return -1;
    }

    void save(Bytes out) {
        out.appendInt(depth);
        out.appendInt(firstIndent);
        out.appendInt(indent);
        for (boolean flag : new boolean[] {inString, afterBackslash, endsWithBrackets, onFirstLine, lineGoesOn}) {
            out.append((byte) (flag ? 1 : 0));
        }
    }

    void restore(BytesReader saved) {
        depth = saved.readInt();
        firstIndent = saved.readInt();
        indent = saved.readInt();
        inString = saved.readByte() != 0;
        afterBackslash = saved.readByte() != 0;
        endsWithBrackets = saved.readByte() != 0;
        onFirstLine = saved.readByte() != 0;
        lineGoesOn = saved.readByte() != 0;
    }
}
