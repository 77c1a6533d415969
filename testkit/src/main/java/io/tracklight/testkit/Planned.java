package io.tracklight.testkit;

import io.tracklight.model.Diagnostic;
import java.util.List;
import java.util.Optional;

/** What came of planning a node: a plan unless there was an error, and all that was reported. */
public record Planned<P>(Optional<P> result, List<Diagnostic> diagnostics) {
    /** Fails the test, showing the diagnostics, where there is no plan. */
    public P plan() {
        return result.orElseThrow(() -> new AssertionError("no plan: " + diagnostics));
    }

    /** The messages of the errors. */
    public List<String> errors() {
        return of(Diagnostic.Severity.ERROR).stream().map(Diagnostic::message).toList();
    }

    /** The messages of the warnings. */
    public List<String> warnings() {
        return of(Diagnostic.Severity.WARNING).stream().map(Diagnostic::message).toList();
    }

    /** Fails the test unless there is exactly one error. */
    public Diagnostic error() {
        List<Diagnostic> errors = of(Diagnostic.Severity.ERROR);
        if (errors.size() != 1) {
            throw new AssertionError("expected one error, found " + errors);
        }
        return errors.get(0);
    }

    /** The model text that the one error points at. */
    public String underlined() {
        Diagnostic error = error();
        return error.span().text().substring(error.span().from(), error.span().to());
    }

    private List<Diagnostic> of(Diagnostic.Severity severity) {
        return diagnostics.stream()
                .filter(found -> found.severity() == severity)
                .toList();
    }
}
