package io.tracklight.format.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tracklight.data.Bytes;
import io.tracklight.data.BytesReader;
import io.tracklight.format.Layout;
import io.tracklight.format.Problem;
import io.tracklight.format.TextDecoder;
import io.tracklight.format.TextOptions;
import io.tracklight.format.Words;
import io.tracklight.node.Intake;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds the header and the records of a CSV source. */
final class CsvDecoder extends TextDecoder {
    private static final long SEPARATOR_LINE = Words.at("sep=".getBytes(UTF_8), 0);

    private final Columns columns;
    private final Dialect dialect;
    private final RowReader reader;
    private final boolean onlyText;
    private final Cells.QuotedLines quotedLines = this::mayQuote;
    private String separator;
    private Cells cells;
    private Cells innerCells;
    private int row;

    private List<String> header = List.of();
    private boolean isBound;
    private boolean sawRecord;

    /** The lines before this one stand above the header. */
    private long headerLine;

    /** A line feed that comes next belongs to the line end before it. */
    private boolean afterCarriageReturn;

    /** The rest of an overlong line is still to come. */
    private boolean discarding;

    /** How many of the undecoded bytes need not be searched for a line end again. */
    private int searched;

    private @Nullable HeaderSearch search;
    private int searchOffset;

    CsvDecoder(Layout layout, TextOptions options, Columns columns, Dialect dialect) {
        super("CSV", (byte) '\n', layout, options);
        this.columns = columns;
        this.dialect = dialect;
        reader = new RowReader(columns, dialect, values);
        onlyText = !reader.hasTypedField();
        separator = dialect.separator().orElse(",");
        cells = new Cells(separator);
        innerCells = new Cells(separator);
    }

    @Override
    protected void reset() {
        header = List.of();
        search = null;
        headerLine = searched = searchOffset = 0;
        isBound = sawRecord = afterCarriageReturn = discarding = reader.sawDecimalComma = cells.padded = false;
        separateBy(dialect.separator().orElse(","));
    }

    private void separateBy(String wanted) {
        if (!wanted.equals(separator)) {
            separator = wanted;
            cells = new Cells(wanted);
            innerCells = new Cells(wanted);
            isBound = false;
        }
    }

    @Override
    protected boolean decodeNext(Intake intake) {
        if (afterCarriageReturn || discarding) {
            passLeftovers();
            return true;
        }
        if (searched > 0 && !ended() && !isOverlong(limit) && Cells.lineEnd(bytes, position + searched) == limit) {
            return await();
        }
        searched = 0;
        int start = position + byteOrderMark(position);
        if (!sawRecord && takeSeparatorLine(start)) {
            return true;
        }
        if (!isBound) {
            return bind(intake, start);
        }
        row = intake.row();
        Cells.Outcome outcome = cells.split(bytes, start, limit, quotedLines);
        boolean whole = outcome == Cells.Outcome.WHOLE;
        if (whole && !isOverlong(cells.end()) && (cells.end() < limit || (ended() && !brokeOff()))) {
            decodeRow(intake);
            line += cells.breaks();
            passLineEnd(cells.end());
            return true;
        }
        boolean unfinished = whole ? cells.end() == limit : outcome == Cells.Outcome.OPEN_QUOTE;
        if (unfinished && !ended() && !isOverlong(limit)) {
            return await();
        }
        if (whole && brokeOff() && !isOverlong(cells.end())) {
            rejectFragment(intake);
            line += cells.breaks();
            passLineEnd(limit);
            return true;
        }
        return rejectLine(
                intake,
                outcome == Cells.Outcome.TOO_MANY
                        ? "the row has more than " + Cells.MOST + " cells"
                        : "a quote is not closed at the end of its cell",
                cells.breaks() >= dialect.maxLinesInRecord() ? "it stays open for `maxLinesInRecord` lines" : "");
    }

    private void decodeRow(Intake intake) {
        if (cells.isBlankFrom(0)) {
            return;
        }
        if (line == headerLine) {
            cells.padded = cells.looksPadded();
            return;
        }
        if (line < headerLine && !reader.looksLikeRecord(cells, row)) {
            return;
        }
        Problem problem = reader.read(cells, row);
        if ((problem != null || onlyText) && takeHeader()) {
            return;
        }
        if (problem == null) {
            sawRecord = true;
            accept(intake, cells.end());
        } else {
            reject(intake, cells.end(), problem);
        }
    }

    /** Takes a header that repeats, perhaps with its columns in another order, or one that the model does not need. */
    private boolean takeHeader() {
        if (onlyText
                && sawRecord
                && (header.isEmpty()
                        || cells.length(0) < header.get(0).length()
                        || !cells.text(0).equals(header.get(0)))) {
            return false;
        }
        List<String> names = cells.texts();
        boolean isHeader = columns.namedCount() > 0
                ? columns.fit(names)
                : header.isEmpty() ? !sawRecord && reader.looksLikeHeader(cells, row) : names.equals(header);
        if (isHeader) {
            header = names;
            useHeader();
        }
        return isHeader;
    }

    /** A quote that would swallow a whole record is a stray one. Told so, it holds a feed back by one line only. */
    private boolean mayQuote(int from, int end, int breaks) {
        return breaks + 1 < dialect.maxLinesInRecord()
                && !(from >= 0
                        && innerCells.split(bytes, from, limit, Cells.ONE_LINE) == Cells.Outcome.WHOLE
                        && innerCells.count() >= Math.max(2, header.size())
                        && reader.looksLikeRecord(innerCells, row));
    }

    /** Excel's {@code sep=;}, which settles the separator unless the model does. */
    private boolean takeSeparatorLine(int start) {
        if (Words.prefix(Bytes.longAt(bytes, start), 4) != SEPARATOR_LINE
                || start + 5 >= limit
                || Cells.lineEnd(bytes, start) != start + 5) {
            return false;
        }
        String named = new String(bytes, start + 4, 1, UTF_8);
        if (dialect.separator().isEmpty() && CsvFormatter.canSeparate(named)) {
            separateBy(named);
        }
        search = null;
        passLineEnd(start + 5);
        return true;
    }

    private boolean bind(Intake intake, int start) {
        if (columns.namedCount() > 0 && header.isEmpty()) {
            int end = Cells.lineEnd(bytes, start);
            if (isOverlong(end) || (brokeOff() && end == limit)) {
                return rejectLine(intake, "the input broke off before its header", "");
            }
            if (end == start && (end < limit || ended())) {
                passLineEnd(end);
                return true;
            }
            if (!findHeader()) {
                return ended() ? rejectLine(intake, "the input broke off before its header", "") : await();
            }
        } else if (!columns.fit(header)) {
            throw unreadable(columns.complaint(header));
        }
        useHeader();
        isBound = true;
        return true;
    }

    private void useHeader() {
        reader.use(header, separator);
        // Every message comes this way, and most have no header.
        setHeader(
                header.isEmpty()
                        ? ""
                        : header.stream()
                                .map(name -> '"' + name.replace("\"", "\"\"") + '"')
                                .collect(Collectors.joining(separator)));
    }

    @Override
    protected String inContext(String headerLine, String record) {
        return headerLine.isEmpty() ? record : headerLine + "\n" + record;
    }

    /** Looks ahead without using anything up, because a line above the header may be a record. */
    private boolean findHeader() {
        if (search == null) {
            search = new HeaderSearch(columns, separator);
            searchOffset = 0;
        }
        HeaderSearch found = search;
        int at = position + searchOffset;
        while (!found.isOver() && at < limit && !isOverlong(at)) {
            if (!found.consider(bytes, at + byteOrderMark(at), limit, ended() && !brokeOff(), searchOffset)) {
                break;
            }
            // Half of a CRLF counts as no line.
            int end = Cells.lineEnd(bytes, at);
            if (end + 1 == limit && bytes[end] == '\r' && !ended() && !found.isOver()) {
                search = null;
                return false;
            }
            at = Cells.nextLine(bytes, end, limit);
            searchOffset = at - position;
        }
        if (!found.isOver() && !isOverlong(limit) && (!ended() || brokeOff())) {
            search = ended() ? null : found;
            return false;
        }
        search = null;
        if (!found.fits(dialect.separator().isPresent())) {
            throw unreadable(found.complaint());
        }
        header = found.header();
        separateBy(found.separator());
        headerLine = line;
        for (at = position;
                at < position + found.offset();
                at = Cells.nextLine(bytes, Cells.lineEnd(bytes, at), limit)) {
            headerLine++;
        }
        return true;
    }

    /** Rejects one line only, so that what follows a fault is read as if it had not been there. */
    private boolean rejectLine(Intake intake, String reason, String detail) {
        int end = Cells.lineEnd(bytes, position);
        if (isOverlong(end)) {
            rejectOverlong(intake);
            position = end - 1;
            discarding = true;
        } else if (end < limit || ended()) {
            reject(intake, end, reason, detail);
            passLineEnd(end);
        } else {
            return await();
        }
        return true;
    }

    private void passLeftovers() {
        if (afterCarriageReturn) {
            afterCarriageReturn = false;
            position += bytes[position] == '\n' ? 1 : 0;
        } else {
            position = Cells.lineEnd(bytes, position);
            discarding = position == limit && !ended();
            if (!discarding) {
                passLineEnd(position);
            }
        }
    }

    private void passLineEnd(int end) {
        afterCarriageReturn = end + 1 == limit && bytes[end] == '\r';
        // A last line without its end may get it later, and must not count twice then.
        line += end < limit ? 1 : 0;
        position = Cells.nextLine(bytes, end, limit);
    }

    private boolean isOverlong(int end) {
        return end - position > maxRecordSize;
    }

    private boolean await() {
        searched = limit - position;
        return false;
    }

    @Override
    protected void saveState(Bytes out) {
        out.appendText(separator);
        out.appendLong(headerLine);
        for (boolean flag :
                new boolean[] {sawRecord, afterCarriageReturn, discarding, cells.padded, reader.sawDecimalComma}) {
            out.append((byte) (flag ? 1 : 0));
        }
        header.forEach(out::appendText);
    }

    @Override
    protected void restoreState(BytesReader saved) {
        String savedSeparator = saved.readText();
        separateBy(dialect.separator().orElse(savedSeparator));
        headerLine = saved.readLong();
        sawRecord = saved.readByte() != 0;
        afterCarriageReturn = saved.readByte() != 0;
        discarding = saved.readByte() != 0;
        cells.padded = saved.readByte() != 0;
        reader.sawDecimalComma = saved.readByte() != 0 && dialect.decimalMark().isEmpty();
        List<String> names = new ArrayList<>();
        while (saved.hasMore()) {
            names.add(saved.readText());
        }
        header = names;
    }
}
