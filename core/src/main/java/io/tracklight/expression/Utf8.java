package io.tracklight.expression;

import io.tracklight.data.Bytes;
import io.tracklight.data.LongColumn;
import io.tracklight.data.TextColumn;
import java.util.Arrays;

/** The operations on text that need no decoding. */
final class Utf8 {
    /** Where one text is looked for in another. */
    enum Place {
        START,
        END,
        ANYWHERE
    }

    private Utf8() {}

    /** Whether the part stands at that offset of the text, which has room for it there. */
    static boolean holdsAt(Values text, int row, int offset, Values part, int partRow) {
        int from = text.start(row) + offset;
        int partFrom = part.start(partRow);
        int length = part.length(partRow);
        return Arrays.equals(text.bytes(), from, from + length, part.bytes(), partFrom, partFrom + length);
    }

    /** False where either is null. */
    static Values find(Frame frame, Values text, Values part, Place place) {
        long[] out = new long[frame.size()];
        for (int row = 0; row < out.length; row++) {
            int room = text.length(row) - part.length(row);
            if (part.length(row) >= 0 && room >= 0) {
                int last = place == Place.START ? 0 : room;
                int offset = place == Place.END ? room : 0;
                while (offset <= last && !holdsAt(text, row, offset, part, row)) {
                    offset++;
                }
                out[row] = offset <= last ? 1 : 0;
            }
        }
        return frame.longs(out);
    }

    /** A null part is either left out or makes the whole null. */
    static Values join(Frame frame, Values[] parts, boolean skipNulls) {
        Bytes bytes = new Bytes(16 * frame.size());
        long[] slices = new long[frame.size()];
        for (int row = 0; row < slices.length; row++) {
            int start = bytes.size();
            boolean present = frame.wants(row);
            for (int i = 0; present && i < parts.length; i++) {
                if (parts[i].length(row) >= 0) {
                    bytes.append(parts[i].bytes(), parts[i].start(row), parts[i].length(row));
                } else {
                    present = skipNulls;
                }
            }
            slices[row] = present ? TextColumn.slice(start, bytes.size() - start) : TextColumn.NULL;
        }
        return Values.of(new TextColumn(bytes.array(), slices, slices.length));
    }

    static Values codePoints(Frame frame, Values[] arguments) {
        Values text = arguments[0];
        LongColumn.Builder out = new LongColumn.Builder(frame.size());
        for (int row = 0; row < frame.size(); row++) {
            int count = 0;
            for (int i = 0; i < text.length(row); i++) {
                count += (text.bytes()[text.start(row) + i] & 0xC0) == 0x80 ? 0 : 1;
            }
            if (text.length(row) < 0) {
                out.setNull(row);
            } else {
                out.set(row, count);
            }
        }
        return Values.of(out.build(frame.size()));
    }
}
