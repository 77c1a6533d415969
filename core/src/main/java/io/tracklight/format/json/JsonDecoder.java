package io.tracklight.format.json;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.tracklight.data.Bytes;
import io.tracklight.data.BytesReader;
import io.tracklight.format.Layout;
import io.tracklight.format.Problem;
import io.tracklight.format.TextDecoder;
import io.tracklight.format.TextOptions;
import io.tracklight.model.Key;
import io.tracklight.model.ValueType;
import io.tracklight.node.Intake;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Finds the records of a JSON source: objects at the top, in an array at the top, or in an array inside an object.
 * Arrays are entered, not held, so they may be of any length.
 */
public final class JsonDecoder extends TextDecoder {
    public static final Key<Integer> MAX_DEPTH = Key.withDefault(
            "maxDepth", ValueType.whole(8, 1000), "200", "Reading: a record that is nested deeper is rejected.");

    private static final byte[] FEATURE = "\"Feature\"".getBytes(US_ASCII);
    private static final byte[] FEATURE_COLLECTION = "\"FeatureCollection\"".getBytes(US_ASCII);

    /** Starts each record of a JSON text sequence (RFC 7464). */
    private static final byte RECORD_SEPARATOR = 0x1E;

    /** An unfinished record up to this size is simply scanned again when more bytes come. */
    private static final int SMALL_RECORD = 16 * 1024;

    /** Where an object at the top keeps its records, if it is not a record itself. */
    public sealed interface Wrapping {
        /** It never does. */
        record None() implements Wrapping {}

        /** Always in the array at that path. */
        record At(String path) implements Wrapping {}

        /** In {@code features}, if it is a FeatureCollection. */
        record Features() implements Wrapping {}
    }

    private final Wrapping wrapping;
    private final JsonScanner scanner;
    private final JsonScanner firstItem;
    private final int typeSlot;
    private final int firstItemTypeSlot;
    private final RecordMapping mapping;
    private final JsonSkipper skipper = new JsonSkipper();

    /** The brackets that are open around the records, their array included. */
    private int depth;

    private long arrayLine;
    private boolean expectsComma;

    /** The spaces so far on a line that has had nothing else, or -1. */
    private int indent;

    /** The skipper is on its way through an overlong record, or through what follows the records' array. */
    private boolean discarding;

    /** Of an unfinished record: how much the scanner last saw, and how much the skipper has. */
    private int scanned;

    private int skipped;

    public JsonDecoder(
            Layout layout,
            TextOptions options,
            int maxDepth,
            Wrapping wrapping,
            Function<JsonScanner, RecordMapping> mappings) {
        super("JSON", (byte) 0, layout, options);
        this.wrapping = wrapping;
        scanner = new JsonScanner(maxDepth);
        firstItem = new JsonScanner(maxDepth);
        typeSlot = scanner.slot("type");
        firstItemTypeSlot = firstItem.slot("type");
        mapping = mappings.apply(scanner);
        if (!(wrapping instanceof Wrapping.None)) {
            scanner.seekRecordsAt(wrapping instanceof Wrapping.At at ? PathNode.steps(at.path()) : List.of("features"));
        }
    }

    /** A letter is an item of the array, or the whole object if the array was looked for in the wrong place. */
    @Override
    protected String inContext(String header, String record) {
        boolean isItem = wrapping instanceof Wrapping.At at
                && !record.contains(JsonSyntax.quote(PathNode.steps(at.path()).get(0)));
        return isItem ? "[" + record + "]" : record;
    }

    @Override
    protected void reset() {
        depth = indent = scanned = skipped = 0;
        expectsComma = discarding = false;
    }

    @Override
    protected boolean decodeNext(Intake intake) {
        if (discarding) {
            int end = skipper.findEnd(bytes, position, limit);
            discarding = end < 0;
            passOver(end < 0 ? limit : end);
            return true;
        }
        if (!passPunctuation()) {
            return false;
        }
        if (discarding) {
            return true;
        }
        if (depth > 0 && expectsComma && indent == 0 && line == arrayLine + 1) {
            // Each line is a document, and the last one was cut before its array closed.
            depth = 0;
        }
        if (bytes[position] == '[' && depth == 0) {
            enterArray(position, 0);
            return true;
        }
        return !isSurelyUnfinished() && decodeValue(intake);
    }

    /** Passes over all that stands between records. False if nothing else is left. */
    private boolean passPunctuation() {
        for (; position < limit; position++) {
            byte character = bytes[position];
            if (character == '{') {
                return true;
            } else if (character == '\n') {
                line++;
                indent = 0;
            } else if (JsonScanner.isSpace(character)) {
                indent += indent < 0 ? 0 : 1;
            } else if (character == ',') {
                expectsComma = false;
                indent = -1;
            } else if (character == ']' && depth > 0) {
                indent = -1;
                discarding = depth > 1;
                skipper.start(depth - 1, true, -1);
                depth = 0;
                if (discarding) {
                    position++;
                    return position < limit;
                }
            } else if (byteOrderMark(position) > 0) {
                position += 2;
            } else if (character != RECORD_SEPARATOR) {
                return true;
            }
        }
        return false;
    }

    /** Spares a long record that comes in many pieces from being scanned once for each. */
    private boolean isSurelyUnfinished() {
        int size = limit - position;
        if (scanned < SMALL_RECORD || size >= 2 * scanned || size > maxRecordSize || ended()) {
            return false;
        }
        if (skipped == 0) {
            skipper.start(0, true, indent);
        }
        boolean unfinished = skipper.findEnd(bytes, position + skipped, limit) < 0;
        skipped = unfinished ? size : 0;
        return unfinished;
    }

    private boolean decodeValue(Intake intake) {
        scanned = skipped = 0;
        if (bytes[position] != '{') {
            return rejectBroken(intake, new Problem("the record is not a JSON object", ""));
        }
        int end = scanner.scan(bytes, position, depth == 0);
        if (end == JsonScanner.RECORD_ARRAY && scanner.stop() - position <= maxRecordSize) {
            Boolean wraps = wrapsRecords();
            if (wraps == null) {
                return await();
            } else if (wraps) {
                line += scanner.lines();
                enterArray(scanner.stop(), scanner.stopDepth());
                return true;
            }
            end = scanner.scan(bytes, position, false);
        }
        if ((end < 0 ? scanner.stop() : end) - position > maxRecordSize) {
            return rejectBroken(intake, null);
        }
        if (end < 0) {
            return (scanner.stop() == limit && !ended()) ? await() : rejectBroken(intake, syntaxError());
        }
        Problem problem = depth == 0 && wrapping instanceof Wrapping.At at
                ? new Problem("the object has no array at the `arrayExpression` `" + at.path() + "`", "")
                : mapping.read(values, intake.row());
        if (problem == null) {
            accept(intake, end);
        } else {
            reject(intake, end, problem);
        }
        line += scanner.lines();
        position = end;
        indent = -1;
        expectsComma = true;
        return true;
    }

    /** Whether the array at which the scanner stopped holds the records; null if more bytes must tell. */
    private @Nullable Boolean wrapsRecords() {
        if (wrapping instanceof Wrapping.At || scanner.has(typeSlot)) {
            return wrapping instanceof Wrapping.At || scanner.is(typeSlot, FEATURE_COLLECTION);
        }
        // With sorted keys, `type` comes after `features`.
        int first = scanner.stop() + 1;
        while (JsonScanner.isSpace(bytes[first])) {
            first++;
        }
        if (firstItem.scan(bytes, first, false) >= 0) {
            return firstItem.is(firstItemTypeSlot, FEATURE);
        }
        return (firstItem.stop() == limit && !ended() && limit - position <= maxRecordSize) ? null : false;
    }

    private void enterArray(int bracket, int bracketsAround) {
        position = bracket + 1;
        depth = bracketsAround + 1;
        arrayLine = line;
        expectsComma = false;
        indent = -1;
    }

    private Problem syntaxError() {
        return new Problem(
                "the record is not valid JSON",
                "expected " + scanner.expected() + " at byte " + (scanner.stop() - position + 1));
    }

    /**
     * Rejects up to where the next record is likely to start.
     *
     * @param problem null for a record that is known to be too long
     */
    private boolean rejectBroken(Intake intake, @Nullable Problem problem) {
        skipper.start(0, depth > 0, indent);
        int end = skipper.findEnd(bytes, position, limit);
        if (problem == null || (end < 0 ? limit : end) - position > maxRecordSize) {
            rejectOverlong(intake);
            discarding = end < 0;
        } else if (end >= 0 || (ended() && !brokeOff())) {
            int last = end < 0 ? limit : end;
            while (JsonScanner.isSpace(bytes[last - 1])) {
                last--;
            }
            reject(intake, last, problem);
        } else if (brokeOff()) {
            rejectFragment(intake);
        } else {
            return await();
        }
        expectsComma = true;
        passOver(end < 0 ? limit : end);
        return true;
    }

    private void passOver(int end) {
        for (; position < end; position++) {
            byte character = bytes[position];
            line += character == '\n' ? 1 : 0;
            indent = character == '\n' ? 0 : indent >= 0 && JsonScanner.isSpace(character) ? indent + 1 : -1;
        }
    }

    private boolean await() {
        scanned = limit - position;
        return false;
    }

    @Override
    protected void saveState(Bytes out) {
        out.appendInt(depth);
        out.appendLong(arrayLine);
        out.appendInt(indent);
        out.append((byte) (expectsComma ? 1 : 0));
        if (discarding) {
            skipper.save(out);
        }
    }

    @Override
    protected void restoreState(BytesReader saved) {
        depth = saved.readInt();
        arrayLine = saved.readLong();
        indent = saved.readInt();
        expectsComma = saved.readByte() != 0;
        discarding = saved.hasMore();
        if (discarding) {
            skipper.restore(saved);
        }
    }
}
