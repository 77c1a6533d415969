package io.tracklight.model;

/**
 * A stretch of a model file.
 *
 * @param file as the user named it
 * @param text the whole file, so that a diagnostic can quote it
 * @param from the first character
 * @param to the character after the last
 */
public record Span(String file, String text, int from, int to) {
    /** From 1. */
    public int line() {
        return 1 + (int) text.substring(0, from).chars().filter(c -> c == '\n').count();
    }

    /** From 1, in code points. */
    public int column() {
        return 1 + text.codePointCount(text.lastIndexOf('\n', from - 1) + 1, from);
    }

    @Override
    public String toString() {
        return file + ":" + line() + ":" + column();
    }
}
