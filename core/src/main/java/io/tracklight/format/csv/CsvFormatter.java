package io.tracklight.format.csv;

import io.tracklight.data.Bytes;
import io.tracklight.data.Schema;
import io.tracklight.format.DecodedReading;
import io.tracklight.format.Layout;
import io.tracklight.format.RowEncoder;
import io.tracklight.format.TextOptions;
import io.tracklight.format.WrittenFields;
import io.tracklight.model.Key;
import io.tracklight.model.Settings;
import io.tracklight.model.ValueType;
import io.tracklight.node.Encoder;
import io.tracklight.node.FormatType;
import io.tracklight.node.PlanContext;
import io.tracklight.node.Reading;
import io.tracklight.node.Spec;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** Reads and writes separated values. */
public final class CsvFormatter implements FormatType {
    private static final Key<String> SEPARATOR = Key.optional(
            "separator",
            ValueType.VERBATIM,
            "What stands between cells. By default a comma, or on reading what the header or a `sep=` line shows.");
    private static final Key<String> DECIMAL_MARK = Key.optional(
            "decimalMark",
            ValueType.TEXT,
            "`.` or `,`. By default a point is written, and either is read where the number is not ambiguous.");
    private static final Key<Boolean> IGNORE_EXTRA_CELLS = Key.withDefault(
            "ignoreExtraCells",
            ValueType.BOOLEAN,
            "false",
            "Reading: takes rows with more cells than the header. They are rejected otherwise, because a stray"
                    + " separator moves every value after it.");
    private static final Key<Integer> MAX_LINES = Key.withDefault(
            "maxLinesInRecord",
            ValueType.whole(1, 100_000),
            "1000",
            "Reading: a quote that stays open for that many lines is a stray one.");
    private static final Key<Boolean> HEADER = Key.withDefault(
            "header", ValueType.BOOLEAN, "false", "Writing: starts each new file or connection with the field names.");
    private static final Key<Boolean> ESCAPE_FORMULAS = Key.withDefault(
            "escapeFormulas",
            ValueType.BOOLEAN,
            "true",
            "Writing: puts an apostrophe before text that a spreadsheet would run as a formula.");

    private static final Spec SPEC = new Spec(
            "CSVFormatter",
            "formatter",
            "Reads and writes comma-separated values, one record to a row.",
            """
            A field's `source` is a position from 0, or a column name in any case; the input then needs a header, \
            and so does each message. Titles above the header, repeated headers and empty rows are passed over. An \
            empty cell is null. A stray quote costs one record.

            Geometries are WKT (on reading also GeoJSON), bytes are base64, and arrays and structs are JSON.""",
            List.of(
                    SEPARATOR,
                    TextOptions.CHARSET,
                    DECIMAL_MARK,
                    IGNORE_EXTRA_CELLS,
                    TextOptions.MAX_RECORD_SIZE,
                    MAX_LINES,
                    HEADER,
                    ESCAPE_FORMULAS,
                    WrittenFields.WRITE_POSITION));

    @Override
    public Spec spec() {
        return SPEC;
    }

    @Override
    public Reading reading(Settings settings, Settings metadata, PlanContext context) {
        TextOptions options = TextOptions.of(settings, context);
        Dialect dialect = new Dialect(
                separator(settings, context),
                decimalMark(settings, context),
                settings.get(IGNORE_EXTRA_CELLS),
                settings.get(MAX_LINES));
        Layout layout = Layout.ofFields(metadata, context);
        Columns columns = new Columns(layout, context);
        return new DecodedReading(layout, () -> new CsvDecoder(layout, options, columns, dialect));
    }

    @Override
    public Supplier<Encoder> writing(Settings settings, Schema schema, PlanContext context) {
        TextOptions options = TextOptions.of(settings, context);
        String separator = separator(settings, context).orElse(",");
        String mark = decimalMark(settings, context).orElse(".");
        if (separator.contains(mark)) {
            throw context.refuse(
                    settings.span(DECIMAL_MARK), "the decimal mark is also the separator", "set `separator` to `;`");
        }
        Map<String, Integer> columns = WrittenFields.of(settings, schema, context);
        return () -> {
            CsvSyntax syntax = new CsvSyntax(separator, (byte) mark.charAt(0), settings.get(ESCAPE_FORMULAS));
            RowEncoder.Template template = new RowEncoder.Template(schema);
            Bytes header = new Bytes(256);
            String before = "";
            for (Map.Entry<String, Integer> column : columns.entrySet()) {
                template.text(before).value(column.getValue());
                header.append(before.getBytes(StandardCharsets.UTF_8));
                syntax.object(column.getKey(), header);
                before = separator;
            }
            header.append((byte) '\n');
            return template.build(syntax, settings.get(HEADER) ? header.toArray() : new byte[0], options);
        };
    }

    /** False for what occurs in numbers, or ends cells and rows. */
    static boolean canSeparate(String separator) {
        return separator.matches("[^\"\r\n0-9A-Za-z.+\\-\uFFFD]{1,4}");
    }

    private static Optional<String> separator(Settings settings, PlanContext context) {
        Optional<String> separator =
                settings.find(SEPARATOR).filter(text -> !text.isEmpty()).map(text -> text.equals("\\t") ? "\t" : text);
        if (separator.isPresent() && !canSeparate(separator.get())) {
            throw context.refuse(
                    settings.span(SEPARATOR),
                    Dialect.show(separator.get()) + " cannot separate cells",
                    "use up to four characters that are no part of a number or a word, such as `,`, `;` or `\\t`");
        }
        return separator;
    }

    private static Optional<String> decimalMark(Settings settings, PlanContext context) {
        Optional<String> mark = settings.find(DECIMAL_MARK);
        if (mark.isPresent() && !mark.get().matches("[.,]")) {
            throw context.refuse(settings.span(DECIMAL_MARK), "unknown decimal mark", "write `.` or `,`");
        }
        return mark;
    }
}
