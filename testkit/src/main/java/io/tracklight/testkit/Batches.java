package io.tracklight.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tracklight.data.Batch;
import io.tracklight.data.Column;
import io.tracklight.data.ColumnBuilder;
import io.tracklight.data.FieldType;
import io.tracklight.data.Origins;
import io.tracklight.data.Schema;
import io.tracklight.data.Source;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Turns literal rows into batches and back. Going in, any Number serves a numeric field and an Instant a time. Coming
 * out, values are Boolean, Long, Double, Instant, String or the object itself.
 */
public final class Batches {
    /** When the records made here were taken in, unless a test says otherwise. */
    public static final Instant INTAKE = Instant.parse("2030-01-01T00:00:00Z");

    private static final Source SOURCE = Source.of("test", "test line");

    private Batches() {}

    /** A row, which may hold nulls. An Integer becomes a Long, so that rows compare with those read back. */
    public static List<@Nullable Object> row(@Nullable Object... values) {
        List<@Nullable Object> row = new ArrayList<>();
        for (Object value : values) {
            row.add(value instanceof Integer whole ? (Object) whole.longValue() : value);
        }
        return row;
    }

    /** Rows with a value for each field, hidden ones included, that come from lines 1, 2 and so on. */
    public static Batch of(Schema schema, List<?>... rows) {
        return of(schema, 1, INTAKE, Arrays.asList(rows));
    }

    public static Batch of(Schema schema, long firstLine, Instant intake, List<? extends List<?>> rows) {
        Origins.Builder origins = new Origins.Builder(rows.size(), 0);
        for (List<?> row : rows) {
            if (row.size() != schema.size()) {
                throw new IllegalArgumentException(row + " does not fit " + schema.fields());
            }
            byte[] text = row.stream()
                    .map(String::valueOf)
                    .collect(Collectors.joining(","))
                    .getBytes(UTF_8);
            origins.add(SOURCE, firstLine + origins.size(), 0, intake.toEpochMilli(), text, 0, text.length);
        }
        Column[] columns = new Column[schema.size()];
        for (int column = 0; column < columns.length; column++) {
            ColumnBuilder builder = ColumnBuilder.of(schema.field(column).type(), rows.size());
            for (int row = 0; row < rows.size(); row++) {
                Object value = rows.get(row).get(column);
                builder.setValue(
                        row, value instanceof Instant time ? ChronoUnit.MICROS.between(Instant.EPOCH, time) : value);
            }
            columns[column] = builder.build(rows.size());
        }
        return new Batch(columns, origins.build());
    }

    /** The rows, with the visible fields alone. */
    public static List<List<@Nullable Object>> rows(Schema schema, Batch batch) {
        if (batch.columnCount() != schema.size()) {
            throw new AssertionError(batch.columnCount() + " columns for " + schema.fields());
        }
        List<List<@Nullable Object>> rows = new ArrayList<>();
        int[] visible = schema.visibleColumns();
        for (int row = 0; row < batch.size(); row++) {
            List<@Nullable Object> values = new ArrayList<>();
            for (int column : visible) {
                values.add(
                        boxed(schema.field(column).type(), batch.column(column).get(row)));
            }
            rows.add(values);
        }
        return rows;
    }

    public static List<String> eventIds(Batch batch) {
        return IntStream.range(0, batch.size()).mapToObj(batch::eventId).toList();
    }

    private static @Nullable Object boxed(FieldType type, @Nullable Object value) {
        if (type == FieldType.BOOLEAN && value instanceof Long flag) {
            return flag != 0;
        } else if (type == FieldType.DATETIME && value instanceof Long micros) {
            return Instant.EPOCH.plus(micros, ChronoUnit.MICROS);
        }
        return value;
    }
}
