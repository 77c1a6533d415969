package io.tracklight.format;

import static java.lang.Double.doubleToRawLongBits;

import io.tracklight.data.Batch;
import io.tracklight.data.Bytes;
import io.tracklight.data.Column;
import io.tracklight.data.DoubleColumn;
import io.tracklight.data.FieldType;
import io.tracklight.data.LongColumn;
import io.tracklight.data.Role;
import io.tracklight.data.Schema;
import io.tracklight.data.TextColumn;
import io.tracklight.node.Encoder;
import io.tracklight.node.Internal;
import io.tracklight.text.Numbers;
import io.tracklight.text.Times;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Writes each record as one line of UTF-8, by a template of fixed text and values. */
@Internal
public final class RowEncoder implements Encoder {
    private static final Literal TRUE = new Literal("true");
    private static final Literal FALSE = new Literal("false");

    /** Fixed text and then a value. */
    private static final class Step {
        final Literal before;
        final int index;
        final FieldType type;
        final @Nullable Times times;

        /** An earlier step that printed the same number, which is cheaper to copy than to print. */
        final @Nullable Step twin;

        /** Where the value is a struct whose members join those with these names. */
        @Nullable
        Set<String> joins;

        Column column = new DoubleColumn(new double[0], 0);
        // Where its last value lies, counted from the start of that value's row.
        int start;
        int end;

        Step(String before, int index, Schema schema, @Nullable Step twin) {
            this.before = new Literal(before);
            this.index = index;
            this.type = schema.field(index).type();
            this.times = type == FieldType.DATETIME ? Times.of(schema.time()) : null;
            this.twin = twin;
        }
    }

    private final Syntax syntax;
    private final byte decimalMark;
    private final Literal noValue;
    private final Step[] steps;
    private final Literal ending;

    /** How many steps a record without a point takes, and how it ends. */
    private final int stepsWithoutPoint;

    private final Literal endingWithoutPoint;
    private final int room;
    private final byte[] preamble;
    private final Bytes out = new Bytes(1024);
    private final Bytes time = new Bytes(64);
    private int[] ends = new int[0];

    private RowEncoder(Template template, Syntax syntax, byte[] preamble) {
        this.syntax = syntax;
        this.preamble = preamble;
        decimalMark = syntax.decimalMark();
        noValue = new Literal(syntax.nullText());
        steps = template.steps.toArray(Step[]::new);
        ending = new Literal(template.pending + "\n");
        stepsWithoutPoint = template.endingWithoutPoint == null ? steps.length : steps.length - 2;
        endingWithoutPoint = new Literal(template.endingWithoutPoint + "\n");
        room = template.steps.stream()
                        .mapToInt(step -> step.before.room() + Numbers.ROOM)
                        .sum()
                + ending.room()
                + endingWithoutPoint.room();
    }

    @Override
    public byte[] preamble() {
        return preamble.clone();
    }

    @Override
    public Encoded encode(Batch batch) {
        if (ends.length < batch.size()) {
            ends = new int[batch.size()];
        }
        for (Step step : steps) {
            step.column = batch.column(step.index);
        }
        out.resize(0);
        for (int row = 0; row < batch.size(); row++) {
            writeRow(row);
            ends[row] = out.size();
        }
        return new Encoded(out.array(), ends, batch.size(), 1);
    }

    private void writeRow(int row) {
        int point = stepsWithoutPoint;
        boolean whole =
                point == steps.length || !(steps[point].column.isNull(row) || steps[point + 1].column.isNull(row));
        int count = whole ? steps.length : point;
        int rowStart = out.size();
        int lastRowStart = row < 2 ? 0 : ends[row - 2];
        int repeated = repeatStart(row, lastRowStart);
        byte[] bytes = out.reserve(room);
        int at = out.size();
        for (int i = repeated; i < count; i++) {
            Step step = steps[i];
            Column column = step.column;
            at = step.before.write(bytes, at);
            int start = at;
            if (step.twin != null) {
                at = copy(step.twin, rowStart, bytes, at);
            } else if (column instanceof DoubleColumn doubles) {
                at = writeDouble(doubles.values()[row], bytes, at);
            } else if (column instanceof LongColumn longs && step.times == null) {
                at = writeLong(step.type, longs, row, bytes, at);
            } else if (row > 0 && step.end - step.start <= Numbers.ROOM && repeats(column, row)) {
                at = copy(step, lastRowStart, bytes, at);
            } else {
                out.resize(at);
                writeOfAnyLength(step, row);
                bytes = out.reserve(room);
                at = out.size();
            }
            step.start = start - rowStart;
            step.end = at - rowStart;
        }
        out.resize((whole ? ending : endingWithoutPoint).write(bytes, at));
    }

    /** Copies the start that the row shares with the one before, as all of one position do. Returns how many steps. */
    private int repeatStart(int row, int lastRowStart) {
        int repeated = 0;
        while (row > 0 && repeated < stepsWithoutPoint && repeats(steps[repeated].column, row)) {
            repeated++;
        }
        if (repeated > 0) {
            out.append(out.array(), lastRowStart, steps[repeated - 1].end);
        }
        return repeated;
    }

    /** Whether the row has the number, or shares the text, of the one before it. */
    private static boolean repeats(Column column, int row) {
        if (column instanceof TextColumn texts) {
            return texts.slices()[row] == texts.slices()[row - 1];
        } else if (column instanceof DoubleColumn doubles) {
            return doubleToRawLongBits(doubles.values()[row]) == doubleToRawLongBits(doubles.values()[row - 1]);
        }
        return column instanceof LongColumn longs
                && longs.values()[row] == longs.values()[row - 1]
                && longs.isNull(row) == longs.isNull(row - 1);
    }

    /** Writes again what that step wrote in the row that starts there. */
    private static int copy(Step step, int rowStart, byte[] bytes, int at) {
        int length = step.end - step.start;
        for (int done = 0; done < length; done += 8) {
            Bytes.putLong(bytes, at + done, Bytes.longAt(bytes, rowStart + step.start + done));
        }
        return at + length;
    }

    private int writeDouble(double value, byte[] bytes, int at) {
        if (!Double.isFinite(value)) {
            return noValue.write(bytes, at);
        }
        int end = Numbers.write(value, bytes, at);
        for (int i = at; decimalMark != '.' && i < end; i++) {
            bytes[i] = bytes[i] == '.' ? decimalMark : bytes[i];
        }
        return end;
    }

    private int writeLong(FieldType type, LongColumn column, int row, byte[] bytes, int at) {
        if (column.isNull(row)) {
            return noValue.write(bytes, at);
        }
        long value = column.values()[row];
        return type == FieldType.BOOLEAN
                ? (value == 0 ? FALSE : TRUE).write(bytes, at)
                : Numbers.write(value, bytes, at);
    }

    private void writeOfAnyLength(Step step, int row) {
        Column column = step.column;
        if (step.joins != null) {
            writeMembers(ObjectValues.without(column.get(row), step.joins), !step.joins.isEmpty());
        } else if (column instanceof TextColumn texts && !texts.isNull(row)) {
            syntax.text(texts.bytes(), texts.start(row), texts.length(row), out);
        } else if (column instanceof LongColumn longs && step.times != null && !longs.isNull(row)) {
            writeTime(step.times, longs.values()[row]);
        } else if (column.isNull(row)) {
            out.resize(noValue.write(out.array(), out.size()));
        } else {
            syntax.object(Objects.requireNonNull(column.get(row)), out);
        }
    }

    private void writeMembers(Map<?, ?> struct, boolean afterOthers) {
        boolean comma = afterOthers;
        for (Map.Entry<?, ?> member : struct.entrySet()) {
            if (comma) {
                out.append((byte) ',');
            }
            syntax.object(member.getKey(), out);
            out.append((byte) ':');
            if (member.getValue() == null) {
                out.resize(noValue.write(out.reserve(room), out.size()));
            } else {
                syntax.object(member.getValue(), out);
            }
            comma = true;
        }
    }

    private void writeTime(Times times, long micros) {
        if (times.isNumber()) {
            times.append(micros, out);
        } else {
            time.resize(0);
            times.append(micros, time);
            syntax.text(time.array(), 0, time.size(), out);
        }
    }

    /** Lays out one encoder's records from left to right. */
    public static final class Template {
        private final Schema schema;
        private final List<Step> steps = new ArrayList<>();
        private String pending = "";
        private @Nullable String endingWithoutPoint;

        public Template(Schema schema) {
            this.schema = schema;
        }

        public Template text(String fixed) {
            pending += fixed;
            return this;
        }

        public Template value(int column) {
            Step twin = steps.stream()
                    .filter(step -> step.index == column && step.type.isNumber())
                    .findFirst()
                    .orElse(null);
            steps.add(new Step(pending, column, schema, twin));
            pending = "";
            return this;
        }

        /** Adds the members of a struct to a JSON object that has those names already, and which win. */
        public Template members(int column, Set<String> written) {
            value(column);
            steps.get(steps.size() - 1).joins = written;
            return this;
        }

        public Schema schema() {
            return schema;
        }

        /** Ends the record with its X and Y, set in that text, or with {@code otherwise} if it lacks one. */
        public Template endWithPoint(String before, String between, String after, String otherwise) {
            endingWithoutPoint = pending + otherwise;
            return text(before)
                    .value(schema.column(Role.X))
                    .text(between)
                    .value(schema.column(Role.Y))
                    .text(after);
        }

        public Encoder build(Syntax syntax, byte[] preamble, TextOptions options) {
            return RecodingEncoder.of(new RowEncoder(this, syntax, preamble), options.charset());
        }
    }
}
