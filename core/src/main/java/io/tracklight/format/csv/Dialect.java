package io.tracklight.format.csv;

import java.util.List;
import java.util.Optional;

/**
 * What a model says about its CSV input.
 *
 * @param separator empty where the input may settle it
 * @param decimalMark empty where the input may settle it
 */
record Dialect(
        Optional<String> separator, Optional<String> decimalMark, boolean ignoresExtraCells, int maxLinesInRecord) {
    /** The separators that a header can settle. */
    static final List<String> USUAL_SEPARATORS = List.of(",", ";", "\t", "|");

    /** As a model spells it. */
    static String show(String separator) {
        return "`" + separator.replace("\t", "\\t") + "`";
    }
}
