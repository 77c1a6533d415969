package io.tracklight.format.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tracklight.data.FieldType;
import io.tracklight.format.Problem;
import io.tracklight.format.Values;
import io.tracklight.text.Numbers;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads the cells of a row into the fields, and tells records from headers and titles. */
final class RowReader {
    private static final byte POINT = '.';
    private static final byte COMMA = ',';

    private final Columns columns;
    private final Dialect dialect;
    private final Values values;
    private final byte statedMark;
    private int[] cellOf = new int[0];
    private int fewestCells;
    private int mostCells;
    private String separator = ",";
    private boolean bySemicolons;

    /** Whether a number of this source had a decimal comma, so that a point may group thousands. */
    boolean sawDecimalComma;

    RowReader(Columns columns, Dialect dialect, Values values) {
        this.columns = columns;
        this.dialect = dialect;
        this.values = values;
        this.statedMark = (byte) dialect.decimalMark().orElse(".").charAt(0);
    }

    /** Reads rows under that header, which is empty if there is none. */
    void use(List<String> header, String cellSeparator) {
        separator = cellSeparator;
        bySemicolons = separator.equals(";");
        cellOf = columns.bind(header);
        mostCells = header.isEmpty() || dialect.ignoresExtraCells() ? Cells.MOST : header.size();
        fewestCells = 1;
        for (int cell : cellOf) {
            fewestCells = Math.max(fewestCells, Math.min(cell + 1, 2));
            mostCells = Math.max(mostCells, cell + 1);
        }
        for (int field : columns.vitalFields()) {
            fewestCells = Math.max(fewestCells, cellOf[field] + 1);
        }
    }

    /** Sets the fields at that row of the intake, or says why not. */
    @Nullable
    Problem read(Cells cells, int row) {
        if (cells.count() < fewestCells) {
            return tooFew(cells);
        }
        if (cells.count() > mostCells && !cells.isBlankFrom(mostCells)) {
            return new Problem(
                    "the row has more cells than the header; if they are at its end, set `ignoreExtraCells`",
                    cells.count() + " cells under " + mostCells + " columns");
        }
        for (int field = 0; field < cellOf.length; field++) {
            int cell = cellOf[field];
            if (cells.isBlank(cell)) {
                values.setNull(field, row);
                continue;
            }
            byte[] bytes = cells.bytes(cell);
            int start = cells.start(cell);
            int length = cells.length(cell);
            boolean fits = values.set(field, row, bytes, start, length, statedMark);
            if (!fits || sawDecimalComma || (bySemicolons && values.type(field).isInteger())) {
                Problem problem = settle(fits, field, row, bytes, start, length);
                if (problem != null) {
                    return problem;
                }
            }
        }
        return null;
    }

    /** Takes a decimal comma where the model states no mark, unless the number could as well have grouped thousands. */
    private @Nullable Problem settle(boolean fitsPoint, int field, int row, byte[] bytes, int start, int length) {
        FieldType type = values.type(field);
        if (!type.isNumber() || dialect.decimalMark().isPresent()) {
            return fitsPoint ? null : values.problem(field, bytes, start, length);
        }
        boolean commaIsDecimal = !type.isInteger() && (sawDecimalComma || bySemicolons);
        if (mayGroupThousands(bytes, start, length, POINT)
                ? fitsPoint
                : !commaIsDecimal && mayGroupThousands(bytes, start, length, COMMA)) {
            return new Problem(
                    "`" + columns.fieldName(field) + "` may have decimals or thousands; set the reader's `decimalMark`",
                    Problem.quote(bytes, start, length));
        }
        if (fitsPoint || values.set(field, row, bytes, start, length, COMMA)) {
            sawDecimalComma |= !fitsPoint;
            return null;
        }
        return values.problem(field, bytes, start, length);
    }

    /** Whether the text is like {@code 1,234}. */
    private static boolean mayGroupThousands(byte[] bytes, int from, int length, byte mark) {
        int end = Numbers.trimEnd(bytes, from, from + length);
        int start = Numbers.trimStart(bytes, from, end);
        int first = bytes[start] == '-' ? start + 1 : start;
        boolean may = end - first >= 5 && end - first <= 7 && bytes[first] != '0';
        for (int at = first; may && at < end; at++) {
            may = at == end - 4 ? bytes[at] == mark : Numbers.isDigit(bytes[at]);
        }
        return may;
    }

    private Problem tooFew(Cells cells) {
        String text = String.join(separator, cells.texts());
        for (String other : Dialect.USUAL_SEPARATORS) {
            if (!other.equals(separator)
                    && text.chars().filter(c -> c == other.charAt(0)).count() >= fewestCells - 1) {
                return new Problem(
                        "the row is separated by " + Dialect.show(other) + "; make that the reader's `separator`", "");
            }
        }
        return new Problem("the row has too few cells", cells.count() + " where the fields need " + fewestCells);
    }

    /** Whether the row is readable and has a value that is not text, as a title or a line of prose would not. */
    boolean looksLikeRecord(Cells cells, int row) {
        boolean before = sawDecimalComma;
        boolean readable = read(cells, row) == null;
        sawDecimalComma = before;
        for (int field = 0; readable && field < cellOf.length; field++) {
            if (isTyped(field) && !cells.isBlank(cellOf[field])) {
                return true;
            }
        }
        return false;
    }

    /**
     * Whether a row is a header, where the model gives only positions: it has the fields' names, or words where the
     * numbers and times belong. A bad record must not pass for one, so the words differ and have no digits.
     */
    boolean looksLikeHeader(Cells cells, int row) {
        Set<String> words = new HashSet<>();
        int typed = 0;
        int named = 0;
        boolean digits = false;
        for (int field = 0; field < cellOf.length; field++) {
            String text = cells.text(cellOf[field]);
            named += text.equalsIgnoreCase(columns.fieldName(field)) ? 1 : 0;
            digits |= text.chars().anyMatch(Character::isDigit);
            if (isTyped(field)) {
                byte[] bytes = text.getBytes(UTF_8);
                if (text.isEmpty()
                        || (values.type(field) != FieldType.BOOLEAN
                                && values.set(field, row, bytes, 0, bytes.length, POINT))) {
                    return false;
                }
                typed++;
                words.add(text);
            }
        }
        return typed == 0 ? named == cellOf.length : named > 0 || (!digits && typed > 1 && words.size() == typed);
    }

    /** Whether some field is of a type that a header's word would not fit. */
    boolean hasTypedField() {
        for (int field = 0; field < values.count(); field++) {
            if (isTyped(field)) {
                return true;
            }
        }
        return false;
    }

    private boolean isTyped(int field) {
        FieldType type = values.type(field);
        return type != FieldType.TEXT && type != FieldType.ANY && type != FieldType.LONGBINARY;
    }
}
