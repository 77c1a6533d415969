package io.tracklight.api;

import io.tracklight.compiler.report.DiagnosticRenderer;
import io.tracklight.model.Diagnostic;
import java.util.List;

/** A model has errors. The message shows every problem with its line and a hint, as {@code tracklight check} does. */
public final class InvalidModelException extends Exception {
    private static final long serialVersionUID = 1;

    private final transient List<Diagnostic> diagnostics;

    InvalidModelException(List<Diagnostic> diagnostics) {
        super(new DiagnosticRenderer(false).render(diagnostics) + DiagnosticRenderer.tally(diagnostics));
        this.diagnostics = diagnostics;
    }

    /** The errors and warnings, in the order of the models and their lines. They show no secret. */
    public List<Diagnostic> diagnostics() {
        return diagnostics;
    }
}
