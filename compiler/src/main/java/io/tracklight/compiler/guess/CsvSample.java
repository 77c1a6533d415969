package io.tracklight.compiler.guess;

import io.tracklight.format.TypeGuess;
import io.tracklight.format.csv.CsvTable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Finds the separator and the header of a CSV sample. */
final class CsvSample {
    private CsvSample() {}

    static Sample read(String text, Consumer<String> guesses) {
        CsvTable table = CsvTable.parse(text, Optional.empty());
        Map<String, Object> reader = new LinkedHashMap<>(Map.of("className", "CSVFormatter"));
        reader.put("separator", table.separator());
        boolean decimalComma = !table.separator().equals(",");
        if (table.rows().isEmpty()) {
            return new Sample(reader, List.of(), decimalComma, null);
        }
        CsvTable.Row first = table.rows().get(0);
        boolean hasHeader = first.cells().stream().noneMatch(cell -> isNumber(cell, decimalComma));
        guesses.accept("format: CSV separated by `" + table.separator().replace("\t", "\\t") + "`, with "
                + (hasHeader ? "a header in line " + first.line() : "no header"));
        int width = hasHeader ? first.cells().size() : table.width();
        List<CsvTable.Row> rows = table.rows().stream()
                .filter(row -> !hasHeader || !row.cells().equals(first.cells()))
                .filter(row -> row.cells().stream().skip(width).allMatch(String::isEmpty))
                .toList();
        if (hasHeader && isUnitsRow(rows, width, decimalComma)) {
            guesses.accept("line " + rows.get(0).line() + " looks like units, and will be one dead letter");
            rows = rows.subList(1, rows.size());
        }
        List<Sample.Column> columns = new ArrayList<>();
        Set<String> names = new HashSet<>();
        for (int cell : IntStream.range(0, width).toArray()) {
            String name = hasHeader ? first.cell(cell) : "";
            // A name that is missing, repeats or is a number cannot be a source.
            boolean named = !name.isEmpty()
                    && first.cells().stream().filter(name::equalsIgnoreCase).count() == 1;
            List<String> values = rows.stream().map(row -> row.cell(cell)).toList();
            if (!name.isEmpty() || values.stream().anyMatch(value -> !value.isEmpty())) {
                String field =
                        !name.isEmpty() && names.add(name.toLowerCase(Locale.ROOT)) ? name : "column" + (cell + 1);
                columns.add(new Sample.Column(field, named ? name : String.valueOf(cell), values, false));
            }
        }
        return new Sample(reader, columns, decimalComma, null);
    }

    /** Whether the first row has words in several columns that hold only numbers below it. */
    private static boolean isUnitsRow(List<CsvTable.Row> rows, int width, boolean decimalComma) {
        return rows.size() > 2
                && IntStream.range(0, width)
                                .filter(cell -> !rows.get(0).cell(cell).isEmpty()
                                        && !isNumber(rows.get(0).cell(cell), decimalComma))
                                .mapToObj(cell -> rows.stream()
                                        .skip(1)
                                        .map(row -> row.cell(cell))
                                        .toList())
                                .filter(below ->
                                        TypeGuess.of(below, decimalComma).isNumber())
                                .count()
                        > 1;
    }

    private static boolean isNumber(String cell, boolean decimalComma) {
        return TypeGuess.of(List.of(cell), decimalComma).isNumber();
    }
}
