package io.tracklight.cli;

import io.tracklight.cli.terminal.Terminal;
import io.tracklight.compiler.Compilation;
import io.tracklight.compiler.CompileOptions;
import io.tracklight.compiler.ModelCompiler;
import io.tracklight.compiler.ModelText;
import io.tracklight.compiler.report.DiagnosticRenderer;
import io.tracklight.plan.Plan;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** A subcommand that compiles models, shows their problems, and goes on only if none is an error. */
abstract class ModelCommand extends Subcommand {
    @Parameters(arity = "1..*", paramLabel = "MODEL", description = "Model files. Several make one topology.")
    List<Path> files = new ArrayList<>();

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

    /** Returns the exit status. */
    abstract int execute(Plan plan) throws Exception;

    CompileOptions options() {
        return CompileOptions.defaults()
                .withName(name)
                .withCheckpointDir(checkpointDir)
                .withBind(bind)
                .withMapPaths(mapPaths)
                .withVariables(variables);
    }

    @Override
    final int execute() throws Exception {
        List<ModelText> models = new ArrayList<>();
        for (Path file : files) {
            models.add(ModelText.read(file));
        }
        Compilation compilation = ModelCompiler.compile(models, options());
        System.err.print(new DiagnosticRenderer(Terminal.current().colours()).render(compilation.diagnostics()));
        if (compilation.plan().isEmpty()) {
            messages().line(DiagnosticRenderer.tally(compilation.diagnostics()));
            return FAILURE;
        }
        return execute(compilation.plan().get());
    }
}
