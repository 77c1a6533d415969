package io.tracklight.compiler;

import io.tracklight.model.Diagnostic;
import io.tracklight.plan.Plan;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What came of compiling.
 *
 * @param diagnostics in the order of the files and their lines; neither they nor the text they quote shows a secret
 * @param plan empty exactly when there is an error
 * @param packedFiles the files that are read at the start and must travel with the model, as absolute paths
 * @param usedVariables the variables that the models took from {@code --set} or the environment. Given as the
 *     environment, they let a worker compile the same plan without the rest of it
 */
public record Compilation(
        List<Diagnostic> diagnostics, Optional<Plan> plan, List<Path> packedFiles, Map<String, String> usedVariables) {

    public Compilation {
        diagnostics = List.copyOf(diagnostics);
        packedFiles = List.copyOf(packedFiles);
        usedVariables = Map.copyOf(usedVariables);
    }

    public List<Diagnostic> errors() {
        return of(Diagnostic.Severity.ERROR);
    }

    public List<Diagnostic> warnings() {
        return of(Diagnostic.Severity.WARNING);
    }

    private List<Diagnostic> of(Diagnostic.Severity severity) {
        return diagnostics.stream()
                .filter(diagnostic -> diagnostic.severity() == severity)
                .toList();
    }

    /** The variables may hold secrets. */
    @Override
    public String toString() {
        return diagnostics.toString();
    }
}
