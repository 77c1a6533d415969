package io.tracklight.model;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * A text value that knows where it stands, so that a diagnostic can point at it or into it.
 *
 * @param offsets for each character of the value, and for its end, the offset in the file; empty where the value is not
 *     written there character by character
 */
public record Text(String value, Span span, int[] offsets) {
    /** Text that stands in no file, as in a test. */
    public static Text of(String value) {
        return new Text(
                value,
                new Span("text", value, 0, value.length()),
                IntStream.rangeClosed(0, value.length()).toArray());
    }

    /** Where those characters of the value stand. */
    public Span span(int from, int to) {
        return offsets.length == 0 ? span : new Span(span.file(), span.text(), offsets[from], offsets[to]);
    }

    /** Without the spaces around it. */
    public Text strip() {
        String stripped = value.strip();
        int from = value.indexOf(stripped);
        return new Text(
                stripped,
                span,
                offsets.length == 0 ? offsets : Arrays.copyOfRange(offsets, from, from + stripped.length() + 1));
    }

    @Override
    public String toString() {
        return value;
    }
}
