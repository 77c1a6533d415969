package io.tracklight.model;

import java.util.Locale;

/**
 * One problem in a model.
 *
 * @param message the cause: lower case, no full stop, names in backticks
 * @param hint what to do about it; may have several lines
 */
public record Diagnostic(Severity severity, Span span, String message, String hint) {
    /** Whether the model can still run. */
    public enum Severity {
        ERROR,
        WARNING
    }

    @Override
    public String toString() {
        return span + ": " + severity.name().toLowerCase(Locale.ROOT) + ": " + message;
    }
}
