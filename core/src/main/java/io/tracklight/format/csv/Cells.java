package io.tracklight.format.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tracklight.data.Bytes;
import io.tracklight.format.Values;
import io.tracklight.format.Words;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Splits one row into cells, in place. The text must have a line feed at its limit, and eight more bytes after it. */
final class Cells {
    static final int MOST = 65_536;

    private static final long QUOTES = Words.repeat('"');

    /** How a row ended. */
    enum Outcome {
        /** At a line end, which may be the one at the limit. */
        WHOLE,
        /** At the limit, inside quotes. */
        OPEN_QUOTE,
        STRAY_QUOTE,
        TOO_MANY
    }

    /** Judges the lines that a quoted cell takes in. */
    interface QuotedLines {
        /**
         * Whether the cell may go on past the end of that line.
         *
         * @param from where the line starts; -1 for the one on which the cell opened
         * @param breaks how many line breaks the row has had before this one
         */
        boolean allow(int from, int end, int breaks);
    }

    static final QuotedLines ONE_LINE = (from, end, breaks) -> false;

    private final byte[] separator;
    private final long separators;
    private final Bytes unescaped = new Bytes(0);
    private byte[] bytes = new byte[0];

    /** Of each cell; a negative start is the complement of an offset in {@link #unescaped}. */
    private int[] starts = new int[16];

    private int[] lengths = new int[16];
    private int count;
    private int end;
    private int breaks;

    /** Whether the spaces before an unquoted cell are layout, and no part of it. */
    boolean padded;

    Cells(String separator) {
        this.separator = separator.getBytes(UTF_8);
        this.separators = Words.repeat(this.separator[0]);
    }

    /** Where the line that has that offset ends. */
    static int lineEnd(byte[] text, int from) {
        return stop(text, from, Words.repeat('\n'), (byte) '\n');
    }

    /** The start of the line after that line end. */
    static int nextLine(byte[] text, int lineEnd, int limit) {
        return lineEnd + 1 < limit && text[lineEnd] == '\r' && text[lineEnd + 1] == '\n'
                ? lineEnd + 2
                : Math.min(lineEnd + 1, limit);
    }

    /** The next line end, or byte that equals the wanted one. */
    private static int stop(byte[] text, int from, long repeated, byte wanted) {
        int at = from;
        while (true) {
            long word = Bytes.longAt(text, at);
            long marks = Words.equal(word, repeated) | Words.below(word, '\r' + 1);
            if (marks == 0) {
                at += 8;
                continue;
            }
            at += Words.first(marks);
            byte found = text[at];
            if (found == wanted || found == '\n' || found == '\r') {
                return at;
            }
            at++;
        }
    }

    Outcome split(byte[] text, int from, int limit, QuotedLines lines) {
        bytes = text;
        count = breaks = 0;
        unescaped.resize(0);
        byte lead = separator[0];
        int at = from;
        while (true) {
            if (count == starts.length && !grow()) {
                return Outcome.TOO_MANY;
            }
            int first = text[at] == ' ' ? skipSpaces(at) : at;
            if (text[first] == '"') {
                Outcome outcome = splitQuoted(first + 1, limit, lines);
                if (outcome != Outcome.WHOLE) {
                    return outcome;
                }
                at = end;
            } else {
                int start = padded ? first : at;
                at = stop(text, at, separators, lead);
                while (separator.length > 1 && text[at] == lead && !isSeparator(at, limit)) {
                    at = stop(text, at + 1, separators, lead);
                }
                starts[count] = start;
                lengths[count] = at - start;
            }
            count++;
            if (text[at] != lead) {
                end = at;
                return Outcome.WHOLE;
            }
            at += separator.length;
        }
    }

    private Outcome splitQuoted(int start, int limit, QuotedLines lines) {
        boolean escapes = false;
        int lineStart = -1;
        int at = stop(bytes, start, QUOTES, (byte) '"');
        while (bytes[at] != '"' || bytes[at + 1] == '"') {
            if (at == limit) {
                return Outcome.OPEN_QUOTE;
            } else if (bytes[at] == '"') {
                escapes = true;
                at += 2;
            } else if (lines.allow(lineStart, at, breaks++)) {
                at = lineStart = nextLine(bytes, at, limit);
            } else {
                return Outcome.STRAY_QUOTE;
            }
            at = stop(bytes, at, QUOTES, (byte) '"');
        }
        starts[count] = start;
        lengths[count] = at - start;
        if (escapes) {
            unescape(start, at);
        }
        end = skipSpaces(at + 1);
        if (bytes[end] == '\n' || bytes[end] == '\r' || isSeparator(end, limit)) {
            return Outcome.WHOLE;
        }
        boolean separatorIsCut =
                limit - end < separator.length && Arrays.equals(bytes, end, limit, separator, 0, limit - end);
        return separatorIsCut ? Outcome.OPEN_QUOTE : Outcome.STRAY_QUOTE;
    }

    private void unescape(int from, int until) {
        int start = unescaped.size();
        for (int at = from; at < until; at += bytes[at] == '"' ? 2 : 1) {
            unescaped.append(bytes[at]);
        }
        starts[count] = ~start;
        lengths[count] = unescaped.size() - start;
    }

    private int skipSpaces(int from) {
        int at = from;
        while (bytes[at] == ' ' && separator[0] != ' ') {
            at++;
        }
        return at;
    }

    private boolean isSeparator(int at, int limit) {
        return separator.length == 1
                ? bytes[at] == separator[0]
                : Arrays.equals(bytes, at, Math.min(limit, at + separator.length), separator, 0, separator.length);
    }

    private boolean grow() {
        if (count == MOST) {
            return false;
        }
        starts = Arrays.copyOf(starts, 2 * count);
        lengths = Arrays.copyOf(lengths, 2 * count);
        return true;
    }

    int count() {
        return count;
    }

    /** Where the row's line end is. */
    int end() {
        return end;
    }

    /** The line breaks inside its quoted cells. */
    int breaks() {
        return breaks;
    }

    byte[] bytes(int cell) {
        return starts[cell] < 0 ? unescaped.array() : bytes;
    }

    int start(int cell) {
        return starts[cell] < 0 ? ~starts[cell] : starts[cell];
    }

    int length(int cell) {
        return lengths[cell];
    }

    /** True too for a cell that the row does not reach. */
    boolean isBlank(int cell) {
        return cell >= count || Values.isBlank(bytes(cell), start(cell), lengths[cell]);
    }

    /** Whether a space follows every separator. */
    boolean looksPadded() {
        for (int cell = 1; cell < count; cell++) {
            if (starts[cell] < 0 || bytes[starts[cell]] != ' ') {
                return false;
            }
        }
        return count > 1;
    }

    boolean isBlankFrom(int firstCell) {
        for (int cell = firstCell; cell < count; cell++) {
            if (!isBlank(cell)) {
                return false;
            }
        }
        return true;
    }

    /** Without the spaces around it. */
    String text(int cell) {
        return cell < count ? new String(bytes(cell), start(cell), lengths[cell], UTF_8).strip() : "";
    }

    List<String> texts() {
        List<String> texts = new ArrayList<>(count);
        for (int cell = 0; cell < count; cell++) {
            texts.add(text(cell));
        }
        return texts;
    }
}
