package io.tracklight.operators.join;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tracklight.data.Column;
import io.tracklight.data.ColumnBuilder;
import io.tracklight.data.Field;
import io.tracklight.data.FieldType;
import io.tracklight.data.Keys;
import io.tracklight.data.Schema;
import io.tracklight.format.TextOptions;
import io.tracklight.format.TypeGuess;
import io.tracklight.format.csv.CsvTable;
import io.tracklight.model.Settings;
import io.tracklight.model.Spelling;
import io.tracklight.model.Text;
import io.tracklight.node.Causes;
import io.tracklight.node.PlanContext;
import io.tracklight.node.Unplannable;
import io.tracklight.text.Numbers;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads the table of a {@link StaticRDDJoinMapper}, and says what is wrong with it. */
final class TableFile {
    private final Settings settings;
    private final PlanContext context;
    private final Text name;
    private final CsvTable table;

    TableFile(Settings settings, PlanContext context) {
        this.settings = settings;
        this.context = context;
        name = settings.get(StaticRDDJoinMapper.FILE);
        Charset charset = settings.get(TextOptions.CHARSET);
        try {
            String text = Files.readString(context.packedFile(name), charset);
            table = CsvTable.parse(
                    text, settings.find(StaticRDDJoinMapper.SEPARATOR).filter(given -> !given.isEmpty()));
        } catch (CharacterCodingException e) {
            throw context.refuse(
                    name.span(), "`" + name + "` is not " + charset + " text", "set `charset` to its encoding");
        } catch (IOException e) {
            throw context.refuse(name.span(), "cannot read the table: " + Causes.of(e), "name a CSV file");
        }
    }

    JoinTable read(Schema input, int[] keyColumns) {
        if (!table.unreadable().isEmpty()) {
            throw refuse(table.unreadable().get(0), "has a stray quote", "write a quote inside a cell as two");
        }
        List<Text> keyNames = settings.get(StaticRDDJoinMapper.KEYS);
        CsvTable.Row header = header(keyNames);
        int[] keyCells = keyNames.stream().mapToInt(key -> cell(header, key)).toArray();
        List<CsvTable.Row> rows = records(header, keyCells);

        Column[] keys = new Column[keyCells.length];
        Arrays.setAll(keys, i -> column(rows, keyCells[i], input.field(keyColumns[i])));
        Map<Integer, FieldType> stated = new HashMap<>();
        settings.get(StaticRDDJoinMapper.TYPES).forEach((column, type) -> stated.put(cell(header, column), type));
        List<Field> fields = new ArrayList<>();
        List<Column> columns = new ArrayList<>();
        for (int cell : IntStream.range(0, header.cells().size()).toArray()) {
            if (!header.cell(cell).isEmpty() && IntStream.of(keyCells).noneMatch(key -> key == cell)) {
                FieldType type = stated.computeIfAbsent(
                        cell,
                        unstated -> TypeGuess.of(
                                rows.stream().map(row -> row.cell(cell)).toList(), hasDecimalCommas()));
                Field field = new Field(freeName(header.cell(cell), input.append(fields)), type);
                fields.add(field);
                columns.add(column(rows, cell, field));
            }
        }
        return new JoinTable(fields, columns.toArray(Column[]::new), Keys.of(rows.size(), keys));
    }

    /** The first row that names a key; else the first, so that the error shows its names. */
    private CsvTable.Row header(List<Text> keyNames) {
        if (table.rows().isEmpty()) {
            throw context.refuse(name.span(), "`" + name + "` is empty", "give it a header that names the `idFields`");
        }
        return table.rows().stream()
                .filter(row -> row.cells().stream().anyMatch(keyNames.get(0).value()::equalsIgnoreCase))
                .findFirst()
                .orElse(table.rows().get(0));
    }

    private int cell(CsvTable.Row header, Text column) {
        return IntStream.range(0, header.cells().size())
                .filter(cell -> header.cell(cell).equalsIgnoreCase(column.value()))
                .findFirst()
                .orElseThrow(() -> context.refuse(
                        column.span(),
                        "`" + name + "` has no column `" + column + "`",
                        Spelling.hint(column.value(), header.cells(), "columns")));
    }

    /** Without a repeated header, and without rows that nothing can match. */
    private List<CsvTable.Row> records(CsvTable.Row header, int[] keyCells) {
        List<CsvTable.Row> rows = new ArrayList<>();
        for (CsvTable.Row row : table.rows()) {
            if (row.line() <= header.line() || row.cells().equals(header.cells())) {
                continue;
            }
            if (row.cells().stream().skip(header.cells().size()).anyMatch(cell -> !cell.isEmpty())) {
                throw refuse(
                        row.line(),
                        "has more cells than the header",
                        "put quotes around a cell that holds the separator");
            }
            if (IntStream.of(keyCells).noneMatch(cell -> row.cell(cell).isEmpty())) {
                rows.add(row);
            }
        }
        return rows;
    }

    private boolean hasDecimalCommas() {
        return table.separator().equals(";");
    }

    private String freeName(String wanted, Schema taken) {
        String free = wanted;
        for (int number = 2; taken.indexOf(free) >= 0; number++) {
            free = wanted + "_" + number;
        }
        if (!free.equals(wanted)) {
            context.diagnostics()
                    .warning(
                            name.span(),
                            "there is a field `" + wanted + "` already, so the table's is called `" + free + "`",
                            "rename the column, or add it to `idFields` if it should match too");
        }
        return free;
    }

    /** With a null after the last row. */
    private Column column(List<CsvTable.Row> rows, int cell, Field field) {
        ColumnBuilder values = ColumnBuilder.of(field.type(), rows.size() + 1);
        for (int i = 0; i < rows.size(); i++) {
            String text = rows.get(i).cell(cell);
            Object value = text.isEmpty() ? null : value(text, field.type());
            if (value == null && !text.isEmpty()) {
                throw refuse(
                        rows.get(i).line(),
                        "has " + Spelling.quote(text) + " for `" + field.name() + "`, which is " + field.type(),
                        "mend the cell; keys and columns can be text, numbers or booleans");
            }
            values.setValue(i, value);
        }
        values.setNull(rows.size());
        return values.build(rows.size() + 1);
    }

    /** Null if the text does not fit. */
    private @Nullable Object value(String text, FieldType type) {
        byte[] number = TypeGuess.withPoint(text, hasDecimalCommas()).getBytes(UTF_8);
        if (type.isInteger()) {
            long[] whole = new long[1];
            return Numbers.parseLong(number, 0, number.length, whole, 0) && type.holds(whole[0]) ? whole[0] : null;
        } else if (type.isNumber()) {
            double value = Numbers.parseDouble(number, 0, number.length);
            return Double.isNaN(value) ? null : value;
        } else if (type == FieldType.BOOLEAN) {
            return TypeGuess.of(List.of(text), false) == type ? Boolean.valueOf(text) : null;
        }
        return type == FieldType.TEXT || type == FieldType.ANY ? text : null;
    }

    private Unplannable refuse(long line, String what, String hint) {
        return context.refuse(name.span(), "line " + line + " of `" + name + "` " + what, hint);
    }
}
