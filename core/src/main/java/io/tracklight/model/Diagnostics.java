package io.tracklight.model;

import java.util.ArrayList;
import java.util.List;

/** Collects problems, so that one check shows them all. */
public final class Diagnostics {
    private final List<Diagnostic> found = new ArrayList<>();
    private int errors;

    public void error(Span span, String message, String hint) {
        found.add(new Diagnostic(Diagnostic.Severity.ERROR, span, message, hint));
        errors++;
    }

    public void warning(Span span, String message, String hint) {
        found.add(new Diagnostic(Diagnostic.Severity.WARNING, span, message, hint));
    }

    public int errorCount() {
        return errors;
    }

    public List<Diagnostic> all() {
        return List.copyOf(found);
    }
}
