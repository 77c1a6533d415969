package io.tracklight.cli;

import io.tracklight.cli.cluster.TopologyJar;
import io.tracklight.cli.storm.ScratchFolder;
import io.tracklight.compiler.Compilation;
import io.tracklight.compiler.CompileOptions;
import io.tracklight.compiler.ModelCompiler;
import io.tracklight.compiler.ModelText;
import io.tracklight.compiler.pack.ModelPacker;
import io.tracklight.compiler.pack.PackedModel;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "submit", description = "Submits a model to a Storm cluster, without a Storm distribution.")
@SuppressWarnings("NullAway.Init")
final class SubmitCommand extends SubmittingCommand {
    @Mixin
    ModelFiles files;

    @Override
    int execute() throws Exception {
        if (nimbus == null) {
            throw wrongUsage("Missing required option: '--nimbus=HOST:PORT'");
        }
        List<ModelText> models = files.read();
        CompileOptions options = options().withCluster(true);
        Compilation compilation = ModelCompiler.compile(models, options);
        if (!show(compilation.diagnostics())) {
            return FAILURE;
        }
        try (ScratchFolder scratch = new ScratchFolder()) {
            Path jar = scratch.path().resolve("topology.jar");
            TopologyJar.write(
                    jar,
                    new ModelPacker(models, options.withVariables(Map.of()), compilation.packedFiles()),
                    compilation.plugins());
            return submit(new PackedModel(jar), compilation, options);
        }
    }
}
