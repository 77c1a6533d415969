package io.tracklight.cli;

import io.tracklight.cli.terminal.Terminal;
import io.tracklight.compiler.CompileOptions;
import io.tracklight.compiler.report.DiagnosticRenderer;
import io.tracklight.model.Diagnostic;
import io.tracklight.node.StudioLink;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A subcommand with the options that adapt a model. */
abstract class CompilingCommand extends Subcommand {
    @Option(
            names = "--name",
            order = 10,
            paramLabel = "NAME",
            description = "The name of the topology and its state. Default: the first file's name.")
    @Nullable
    String name;

    @Option(
            names = "--checkpoint-dir",
            order = 11,
            paramLabel = "FOLDER",
            description = "Where state is kept, in place of the model's checkPointDir.")
    @Nullable
    String checkpointDir;

    @Option(
            names = "--bind",
            order = 12,
            paramLabel = "ADDRESS",
            description = "The address that listening nodes bind to. Default: 127.0.0.1.")
    @Nullable
    String bind;

    @Option(
            names = "--map-path",
            order = 13,
            paramLabel = "FROM=TO",
            description = "Replaces the start of paths in the model. Repeatable.")
    Map<String, String> mapPaths = new LinkedHashMap<>();

    @Option(
            names = "--set",
            order = 14,
            paramLabel = "NAME=VALUE",
            description = "Gives $${NAME} in the model a value. Repeatable.")
    Map<String, String> variables = new LinkedHashMap<>();

    CompileOptions options() {
        return over(CompileOptions.defaults());
    }

    /** Those options, with the command line's in their place wherever it gives one. */
    final CompileOptions over(CompileOptions base) {
        return base.withName(name == null ? base.name() : name)
                .withCheckpointDir(checkpointDir == null ? base.checkpointDir() : checkpointDir)
                .withBind(bind == null ? base.bind() : bind)
                .withMapPaths(merged(base.mapPaths(), mapPaths))
                .withVariables(merged(merged(base.variables(), setByStudio()), variables));
    }

    private static Map<String, String> setByStudio() {
        Map<String, String> set = new LinkedHashMap<>();
        System.getenv().forEach((name, value) -> {
            if (name.startsWith(StudioLink.SET_PREFIX)) {
                set.put(name.substring(StudioLink.SET_PREFIX.length()), value);
            }
        });
        return set;
    }

    private static Map<String, String> merged(Map<String, String> base, Map<String, String> given) {
        Map<String, String> all = new LinkedHashMap<>(base);
        all.putAll(given);
        return all;
    }

    /** Shows the problems, and returns whether none is an error. */
    final boolean show(List<Diagnostic> diagnostics) {
        System.err.print(new DiagnosticRenderer(Terminal.current().colours()).render(diagnostics));
        boolean sound = diagnostics.stream().noneMatch(each -> each.severity() == Diagnostic.Severity.ERROR);
        if (!sound) {
            messages().line(DiagnosticRenderer.tally(diagnostics));
        }
        return sound;
    }
}
