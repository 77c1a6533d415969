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
    /** The value of a command-line option such as {@code --name}, which stands in no file. */
    public static Span ofOption(String option, String value) {
        return new Span(option, value, 0, value.length());
    }

    public boolean isOption() {
        return file.startsWith("--");
    }

    /** The first character alone. */
    public Span start() {
        return new Span(file, text, from, Math.min(to, from + 1));
    }

    /** From 1. */
    public int line() {
        int line = 1;
        for (int end = text.indexOf('\n'); end >= 0 && end < from; end = text.indexOf('\n', end + 1)) {
            line++;
        }
        return line;
    }

    /** From 1, in code points. */
    public int column() {
        return 1 + text.codePointCount(text.lastIndexOf('\n', from - 1) + 1, from);
    }

    @Override
    public String toString() {
        return isOption() ? file : file + ":" + line() + ":" + column();
    }
}
