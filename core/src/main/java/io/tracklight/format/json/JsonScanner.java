package io.tracklight.format.json;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.tracklight.data.Bytes;
import io.tracklight.data.FieldType;
import io.tracklight.format.Problem;
import io.tracklight.format.Values;
import io.tracklight.format.Words;
import io.tracklight.text.Numbers;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Checks one JSON value in place, and notes where the wanted paths are in it, each in a numbered slot. The text must
 * have a zero byte at its limit, and some more after it. For one thread.
 */
public final class JsonScanner {
    /** The value is broken or unfinished at {@link #stop()}. */
    static final int FAILED = -1;

    /** An array that may hold the records opens at {@link #stop()}. */
    static final int RECORD_ARRAY = -2;

    private static final byte[] TRUE = "true".getBytes(US_ASCII);
    private static final byte[] FALSE = "false".getBytes(US_ASCII);
    private static final byte[] NULL = "null".getBytes(US_ASCII);

    /** Python writes these. They are no JSON, but only a field that reads one should cost its record. */
    private static final byte[] NAN = "NaN".getBytes(US_ASCII);

    private static final byte[] INFINITY = "Infinity".getBytes(US_ASCII);

    private final PathNode root = new PathNode();
    private final int maxDepth;
    private final Bytes unescaped = new Bytes(64);
    private int[] starts = new int[0];
    private int[] ends = new int[0];
    private boolean[] escaped = new boolean[0];
    private byte[] bytes = new byte[0];
    private boolean seeksRecords;
    private boolean sawEscape;
    private int lines;
    private int stop;
    private int stopDepth;
    private String expected = "";

    JsonScanner(int maxDepth) {
        this.maxDepth = maxDepth;
    }

    /** The slot of a dotted path. Ask for all before the first scan. */
    public int slot(String path) {
        return slotOf(root.add(PathNode.steps(path)));
    }

    /** The slot of the whole record. */
    public int rootSlot() {
        return slotOf(root);
    }

    private int slotOf(PathNode node) {
        if (node.slot < 0) {
            node.slot = starts.length;
            starts = Arrays.copyOf(starts, node.slot + 1);
            ends = Arrays.copyOf(ends, node.slot + 1);
            escaped = Arrays.copyOf(escaped, node.slot + 1);
        }
        return node.slot;
    }

    void seekRecordsAt(List<String> steps) {
        root.add(steps).holdsRecords = true;
    }

    /** Whether the record has that path, even if with null. */
    public boolean has(int slot) {
        return ends[slot] > 0;
    }

    public boolean hasValue(int slot) {
        return has(slot) && bytes[starts[slot]] != 'n';
    }

    /** Whether the value is written exactly so, quotes included. */
    public boolean is(int slot, byte[] json) {
        return has(slot) && Arrays.equals(bytes, starts[slot], ends[slot], json, 0, json.length);
    }

    /** The JSON text of a value that the record has. */
    public String show(int slot) {
        return Problem.quote(bytes, starts[slot], ends[slot] - starts[slot]);
    }

    /** Sets a field to the slot's value, or says why not. A string is read as its content. */
    public @Nullable Problem read(int slot, Values values, int field, int row) {
        if (!hasValue(slot)) {
            values.setNull(field, row);
            return null;
        }
        byte[] text = bytes;
        int from = starts[slot];
        int end = ends[slot];
        if (text[from] == '"' && values.type(field) != FieldType.ANY) {
            from++;
            end--;
            if (escaped[slot]) {
                unescaped.resize(0);
                JsonStrings.unescape(text, from, end, unescaped);
                text = unescaped.array();
                from = 0;
                end = unescaped.size();
            }
        }
        return values.set(field, row, text, from, end - from, (byte) '.')
                ? null
                : values.problem(field, text, from, end - from);
    }

    /** Returns the end of the value that starts there, or {@link #FAILED}, or if asked {@link #RECORD_ARRAY}. */
    int scan(byte[] text, int from, boolean stopAtRecordArray) {
        bytes = text;
        seeksRecords = stopAtRecordArray;
        lines = 0;
        Arrays.fill(ends, 0);
        return value(from, root, 0);
    }

    /** The line feeds passed over. */
    int lines() {
        return lines;
    }

    int stop() {
        return stop;
    }

    /** How many brackets are open around the {@link #RECORD_ARRAY}. */
    int stopDepth() {
        return stopDepth;
    }

    /** What should have stood where the scan {@link #FAILED}. */
    String expected() {
        return expected;
    }

    private int value(int from, @Nullable PathNode node, int depth) {
        byte first = bytes[from];
        int end;
        if (first == '"') {
            end = string(from + 1);
        } else if (first == '{' || first == '[') {
            end = container(from, node, depth);
        } else {
            end = first <= '9' ? number(from) : word(from);
        }
        if (node != null && node.slot >= 0) {
            starts[node.slot] = from;
            ends[node.slot] = end;
            escaped[node.slot] = sawEscape;
        }
        return end;
    }

    private int container(int from, @Nullable PathNode node, int depth) {
        boolean isObject = bytes[from] == '{';
        if (depth == maxDepth) {
            return fail(from, "no deeper nesting than the reader's `maxDepth`");
        }
        if (!isObject && seeksRecords && node != null && node.holdsRecords) {
            stop = from;
            stopDepth = depth;
            return RECORD_ARRAY;
        }
        byte closer = (byte) (isObject ? '}' : ']');
        int at = space(from + 1);
        for (int index = 0; bytes[at] != closer; index++) {
            PathNode child;
            if (isObject) {
                int keyEnd = bytes[at] == '"' ? string(at + 1) : fail(at, "a key in double quotes");
                if (keyEnd < 0) {
                    return keyEnd;
                }
                child = node == null ? null : node.member(bytes, at + 1, keyEnd - 1);
                at = space(keyEnd);
                if (bytes[at] != ':') {
                    return fail(at, "`:`");
                }
                at = space(at + 1);
            } else {
                child = node == null ? null : node.item(index);
            }
            at = value(at, child, depth + 1);
            if (at < 0) {
                return at;
            }
            at = space(at);
            if (bytes[at] == ',') {
                at = space(at + 1);
            } else if (bytes[at] != closer) {
                return fail(at, isObject ? "`,` or `}`" : "`,` or `]`");
            }
        }
        return at + 1;
    }

    private int string(int from) {
        sawEscape = false;
        int at = from;
        while (true) {
            long marks = JsonSyntax.special(Bytes.longAt(bytes, at));
            if (marks == 0) {
                at += 8;
                continue;
            }
            at += Words.first(marks);
            if (bytes[at] == '"') {
                return at + 1;
            }
            at = bytes[at] == '\\' ? escape(at + 1) : fail(at, "a closing quote");
            if (at < 0) {
                return at;
            }
        }
    }

    private int escape(int letter) {
        sawEscape = true;
        if (bytes[letter] != 'u') {
            return JsonSyntax.ESCAPES.indexOf(bytes[letter]) >= 0 ? letter + 1 : fail(letter, "a known escape");
        }
        for (int at = letter + 1; at <= letter + 4; at++) {
            if (Character.digit(bytes[at], 16) < 0) {
                return fail(at, "a hexadecimal digit");
            }
        }
        return letter + 5;
    }

    private int number(int from) {
        int at = bytes[from] == '-' ? from + 1 : from;
        if (bytes[at] == 'I') {
            return word(at);
        }
        at = digits(at);
        if (at >= 0 && bytes[at] == '.') {
            at = digits(at + 1);
        }
        if (at >= 0 && (bytes[at] | 0x20) == 'e') {
            at = digits(bytes[at + 1] == '-' || bytes[at + 1] == '+' ? at + 2 : at + 1);
        }
        return at;
    }

    private int digits(int from) {
        int at = from;
        while (Numbers.isDigit(bytes[at])) {
            at++;
        }
        return at > from ? at : fail(at, "a value");
    }

    private int word(int from) {
        byte[] word =
                switch (bytes[from]) {
                    case 't' -> TRUE;
                    case 'f' -> FALSE;
                    case 'N' -> NAN;
                    case 'I' -> INFINITY;
                    default -> NULL;
                };
        for (int i = 0; i < word.length; i++) {
            if (bytes[from + i] != word[i]) {
                return fail(from + i, "a value");
            }
        }
        return from + word.length;
    }

    private int space(int from) {
        int at = from;
        while (bytes[at] <= ' ' && isSpace(bytes[at])) {
            lines += bytes[at++] == '\n' ? 1 : 0;
        }
        return at;
    }

    static boolean isSpace(byte character) {
        return character == ' ' || character == '\n' || character == '\r' || character == '\t';
    }

    private int fail(int at, String wanted) {
        stop = at;
        expected = wanted;
        return FAILED;
    }
}
