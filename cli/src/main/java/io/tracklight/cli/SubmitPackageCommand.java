package io.tracklight.cli;

import io.tracklight.compiler.Compilation;
import io.tracklight.compiler.CompileOptions;
import io.tracklight.compiler.pack.PackedModel;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "storm jar FILE.jar io.tracklight.Submit",
        description = "Submits the model in this jar. Options given here win over those given to `package`.")
final class SubmitPackageCommand extends SubmittingCommand {
    @Parameters(arity = "0..1", paramLabel = "NAME", description = "The same as --name.")
    @Nullable
    String topologyName;

    /** One that only this process had would be missing on the workers. */
    @Override
    void loadPlugins() {
        if (!plugins.isEmpty()) {
            throw wrongUsage("the workers have only what is in the jar; give --plugin to `tracklight package`");
        }
    }

    @Override
    int execute() throws Exception {
        if (name == null) {
            name = topologyName;
        } else if (topologyName != null) {
            throw wrongUsage("give NAME or --name, not both");
        }
        PackedModel packed = PackedModel.own();
        CompileOptions options = over(packed.options());
        Compilation compilation = packed.compile(options);
        return show(compilation.diagnostics()) ? submit(packed, compilation, options) : FAILURE;
    }
}
