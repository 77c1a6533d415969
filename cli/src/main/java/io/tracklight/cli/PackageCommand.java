package io.tracklight.cli;

import static java.util.Objects.requireNonNull;

import io.tracklight.cli.cluster.TopologyJar;
import io.tracklight.compiler.Compilation;
import io.tracklight.compiler.CompileOptions;
import io.tracklight.compiler.ModelCompiler;
import io.tracklight.compiler.ModelText;
import io.tracklight.compiler.pack.ModelPacker;
import io.tracklight.plugin.Plugins;
import io.tracklight.store.Storage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "package", description = "Makes one jar for `storm jar FILE.jar io.tracklight.Submit`.")
@SuppressWarnings("NullAway.Init")
final class PackageCommand extends CompilingCommand {
    @Mixin
    ModelFiles files;

    @Option(
            names = {"-o", "--output"},
            order = 1,
            required = true,
            paramLabel = "FILE.jar",
            description = "The jar to write.")
    Path output;

    @Override
    int execute() throws IOException {
        if (!output.toString().endsWith(".jar") || Files.isDirectory(output)) {
            throw wrongUsage("--output must name a file that ends in .jar");
        }
        // What a cluster needs beyond a local run may still be given at submission, and is checked then.
        List<ModelText> models = files.read();
        CompileOptions options = options();
        Compilation compilation = ModelCompiler.compile(models, options);
        if (!show(compilation.apartFromUnsetVariables())) {
            return FAILURE;
        }
        Files.createDirectories(requireNonNull(output.toAbsolutePath().getParent()));
        List<Path> packedPlugins = pluginsToPack(compilation);
        TopologyJar.write(
                output, new ModelPacker(models, options, filesToPack(compilation, models, options)), packedPlugins);
        packedPlugins.forEach(jar -> messages().line("packed the plug-in " + jar.getFileName()));
        messages().line("wrote " + output + "; submit it with: storm jar " + output + " io.tracklight.Submit");
        if (!compilation.unsetVariables().isEmpty()) {
            messages().line("to be set at submission: " + String.join(", ", compilation.unsetVariables()));
        }
        return SUCCESS;
    }

    /** An open variable may turn out to need any plug-in, and a submission may put the state in any named storage. */
    private List<Path> pluginsToPack(Compilation compilation) throws IOException {
        Set<Path> needed = new HashSet<>(compilation.plugins());
        List<Path> storages = Plugins.jarsOf(Plugins.all(Storage.class).stream()
                .<Class<?>>map(Storage::getClass)
                .toList());
        for (String name : plugins) {
            Path jar = PluginPlaces.find(name).toRealPath();
            if (storages.contains(jar)) {
                needed.add(jar);
            }
        }
        return Plugins.jars().stream()
                .filter(jar ->
                        needed.contains(jar) || !compilation.unsetVariables().isEmpty())
                .toList();
    }

    /** A node with an open variable is not planned, and so names no file. A stand-in that fits most keys lets it. */
    private static List<Path> filesToPack(Compilation compilation, List<ModelText> models, CompileOptions options) {
        if (compilation.unsetVariables().isEmpty()) {
            return compilation.packedFiles();
        }
        Map<String, String> variables = new HashMap<>(options.variables());
        compilation.unsetVariables().forEach(name -> variables.put(name, "1"));
        Compilation filled = ModelCompiler.compile(models, options.withVariables(variables));
        return Stream.concat(compilation.packedFiles().stream(), filled.packedFiles().stream())
                .distinct()
                .filter(Files::exists)
                .toList();
    }
}
