package io.tracklight.compiler.report;

/** The looks that text has on a terminal with colours. */
public enum Style {
    BOLD("1"),
    GOOD("32"),
    ERROR("1;31"),
    WARNING("1;33"),
    MARGIN("1;34");

    private final String code;

    Style(String code) {
        this.code = code;
    }

    /** The text as it is, unless there are colours. */
    public String paint(String text, boolean colours) {
        return colours ? "\033[" + code + "m" + text + "\033[0m" : text;
    }
}
