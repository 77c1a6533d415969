package io.tracklight.format.csv;

import java.util.List;
import java.util.stream.Stream;

/** Looks through the first lines of an input for the one that has the named columns, and so for the separator. */
final class HeaderSearch {
    /** How far down the header may be. */
    static final int MOST_LINES = 100;

    /** A name with a line break in it, as spreadsheets allow. */
    private static final Cells.QuotedLines FEW_LINES = (from, end, breaks) -> breaks < 20;

    private final Columns columns;
    private final String stated;
    private final List<String> separators;
    private List<String> best = List.of();
    private String bestSeparator;
    private int bestFound = -1;
    private int bestOffset;
    private int lines;

    /**
     * Starts a search.
     *
     * @param stated the separator to try first
     */
    HeaderSearch(Columns columns, String stated) {
        this.columns = columns;
        this.stated = stated;
        this.bestSeparator = stated;
        this.separators = Stream.concat(Stream.of(stated), Dialect.USUAL_SEPARATORS.stream())
                .distinct()
                .toList();
    }

    /**
     * Tries the row that starts there with each separator.
     *
     * @param offset what {@link #offset()} is to give for it
     * @return false if the row is not all there yet
     */
    boolean consider(byte[] bytes, int from, int limit, boolean ended, int offset) {
        for (String separator : separators) {
            Cells cells = new Cells(separator);
            Cells.Outcome outcome = cells.split(bytes, from, limit, FEW_LINES);
            boolean whole = outcome == Cells.Outcome.WHOLE;
            if (!ended && (whole ? cells.end() == limit : outcome == Cells.Outcome.OPEN_QUOTE)) {
                return false;
            }
            if (whole && !cells.isBlankFrom(0)) {
                List<String> names = cells.texts();
                int found = columns.found(names);
                if (found > bestFound || (bestFound == 0 && names.size() > best.size())) {
                    best = names;
                    bestFound = found;
                    bestSeparator = separator;
                    bestOffset = offset;
                }
            }
        }
        lines++;
        return true;
    }

    /** Whether a line has so many of the names that it must be the header, or there is no point in going on. */
    boolean isOver() {
        return bestFound == columns.namedCount()
                || (bestFound > 1 && 2 * bestFound > columns.namedCount())
                || lines >= MOST_LINES;
    }

    boolean fits(boolean separatorIsFixed) {
        return columns.fit(best) && (!separatorIsFixed || bestSeparator.equals(stated));
    }

    /** Why the likeliest line does not {@link #fits fit}. */
    String complaint() {
        if (columns.fit(best)) {
            return "the header's columns are separated by " + Dialect.show(bestSeparator) + ", not by "
                    + Dialect.show(stated) + "; set the reader's `separator` to " + Dialect.show(bestSeparator);
        }
        return columns.complaint(best)
                + (bestFound > 0 ? "" : "; for input with no header, give each `source` as a position from 0");
    }

    List<String> header() {
        return best;
    }

    String separator() {
        return bestSeparator;
    }

    int offset() {
        return bestOffset;
    }
}
