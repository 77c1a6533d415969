package io.tracklight.compiler;

import io.tracklight.compiler.parse.Variables;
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
 * @param plugins the jars of the plug-ins that the models use, with their libraries
 * @param usedVariables the variables that the models took from {@code --set} or the environment. Given as the
 *     environment, they let a worker compile the same plan without the rest of it
 * @param unsetVariables those that have neither a value nor a default, each of which is an error
 */
public record Compilation(
        List<Diagnostic> diagnostics,
        Optional<Plan> plan,
        List<Path> packedFiles,
        List<Path> plugins,
        Map<String, String> usedVariables,
        List<String> unsetVariables) {

    public Compilation {
        diagnostics = List.copyOf(diagnostics);
        packedFiles = List.copyOf(packedFiles);
        plugins = List.copyOf(plugins);
        usedVariables = Map.copyOf(usedVariables);
        unsetVariables = List.copyOf(unsetVariables);
    }

    /** The problems that no value for a variable would mend. */
    public List<Diagnostic> apartFromUnsetVariables() {
        List<String> unset = unsetVariables.stream().map(Variables::notSet).toList();
        return diagnostics.stream()
                .filter(each -> !unset.contains(each.message()))
                .toList();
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
