package io.tracklight.format.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * CSV of which no model describes the columns, such as a table to join with or a sample of a feed.
 *
 * @param rows from the first that is as wide as the table, so without a title; blank ones are left out
 * @param unreadable the lines with a stray quote
 */
public record CsvTable(String separator, List<Row> rows, List<Long> unreadable) {
    private static final int ROWS_TO_JUDGE_BY = 200;
    private static final Cells.QuotedLines QUOTED_LINES = (from, end, breaks) -> breaks < 100;

    /** Cells are without the spaces around them. */
    public record Row(long line, List<String> cells) {
        /** Empty where the row does not reach that far. */
        public String cell(int column) {
            return column < cells.size() ? cells.get(column) : "";
        }

        long filled() {
            return cells.stream().filter(cell -> !cell.isEmpty()).count();
        }
    }

    /** Takes the stated separator, else that of a {@code sep=} line, else the one that splits the rows most evenly. */
    public static CsvTable parse(String text, Optional<String> stated) {
        String body = text.startsWith("\uFEFF") ? text.substring(1) : text;
        Matcher declared = Pattern.compile("(?i)\"?sep=(.)\"?[\r\n]").matcher(body);
        Optional<String> known = stated;
        if (declared.lookingAt()) {
            known = Optional.of(stated.orElse(declared.group(1)));
            body = body.substring(declared.end() - 1);
        }
        byte[] plain = body.getBytes(UTF_8);
        byte[] bytes = Arrays.copyOf(plain, plain.length + 16);
        bytes[plain.length] = '\n';
        String separator =
                known.orElseGet(() -> Collections.max(Dialect.USUAL_SEPARATORS, Comparator.comparingLong(each -> split(
                                bytes, plain.length, each, ROWS_TO_JUDGE_BY)
                        .evenness())));
        return split(bytes, plain.length, separator, Integer.MAX_VALUE).withoutTitle();
    }

    private static CsvTable split(byte[] bytes, int limit, String separator, int most) {
        Cells cells = new Cells(separator);
        List<Row> rows = new ArrayList<>();
        List<Long> unreadable = new ArrayList<>();
        long line = 1;
        for (int at = 0; at < limit && rows.size() < most; line++) {
            if (cells.split(bytes, at, limit, QUOTED_LINES) != Cells.Outcome.WHOLE) {
                unreadable.add(line);
                at = Cells.nextLine(bytes, Cells.lineEnd(bytes, at), limit);
                continue;
            }
            if (!cells.isBlankFrom(0)) {
                rows.add(new Row(line, cells.texts()));
            }
            line += cells.breaks();
            at = Cells.nextLine(bytes, cells.end(), limit);
        }
        return new CsvTable(separator, rows, unreadable);
    }

    /** The commonest number of cells in a row. */
    public int width() {
        return rows.stream()
                .limit(ROWS_TO_JUDGE_BY)
                .collect(Collectors.groupingBy(row -> row.cells.size(), Collectors.counting()))
                .entrySet()
                .stream()
                .max(Map.Entry.<Integer, Long>comparingByValue().thenComparing(Map.Entry.comparingByKey()))
                .map(Map.Entry::getKey)
                .orElse(0);
    }

    /** Decimal commas split rows too, but not the header. */
    private long evenness() {
        int width = width();
        long even = rows.stream().filter(row -> row.cells.size() == width).count();
        return width < 2 ? 0 : even * Cells.MOST + width;
    }

    /** A title has one cell, which a spreadsheet pads with empty ones. */
    private CsvTable withoutTitle() {
        int width = width();
        List<Row> table = rows.stream()
                .dropWhile(row -> width > 1 && (row.filled() < 2 || 2 * row.filled() <= width))
                .toList();
        return table.isEmpty() ? this : new CsvTable(separator, table, unreadable);
    }
}
