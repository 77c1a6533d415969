package io.tracklight.api;

import io.tracklight.compiler.Compilation;
import io.tracklight.compiler.CompileOptions;
import io.tracklight.compiler.ModelCompiler;
import io.tracklight.compiler.ModelText;
import io.tracklight.compiler.emit.Components;
import io.tracklight.plan.Plan;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Compiles models for Storm. It reads the files that they name, and contacts and starts nothing. Immutable: each option
 * gives a new compiler.
 *
 * <pre>{@code
 * CompiledModel buses = TopologyCompiler.forCluster()
 *         .checkpointDir("/shared/state")
 *         .compile(Model.read(Path.of("buses.streaming")));
 * StormSubmitter.submitTopology(buses.name(), buses.config(), buses.topology());
 * }</pre>
 */
public final class TopologyCompiler {
    private final CompileOptions options;

    private TopologyCompiler(CompileOptions options) {
        this.options = options;
    }

    /**
     * For workers on other machines. The state and the files that are read or written while the model runs need absolute
     * paths, and a node that listens needs an address.
     */
    public static TopologyCompiler forCluster() {
        return new TopologyCompiler(CompileOptions.defaults().withCluster(true));
    }

    /** For a {@code LocalCluster} in this process, with the defaults of {@code tracklight run}. */
    public static TopologyCompiler forLocalCluster() {
        return new TopologyCompiler(CompileOptions.defaults());
    }

    /** Names the topology, and so its state's folder. By default it is the first model's name. */
    public TopologyCompiler name(String name) {
        return new TopologyCompiler(options.withName(name));
    }

    /** Keeps the state in that folder or at that URL, in place of the model's {@code checkPointDir}. */
    public TopologyCompiler checkpointDir(String location) {
        return new TopologyCompiler(options.withCheckpointDir(location));
    }

    /** Makes every node that listens do so on that address. */
    public TopologyCompiler bind(String address) {
        return new TopologyCompiler(options.withBind(address));
    }

    /** Replaces the start of the paths in the models that begin with {@code from}. */
    public TopologyCompiler mapPath(String from, String to) {
        return new TopologyCompiler(options.withMapPaths(with(options.mapPaths(), from, to)));
    }

    /** Gives <code>${NAME}</code> a value. A variable that is not set comes from this process's environment. */
    public TopologyCompiler set(String variable, String value) {
        return new TopologyCompiler(options.withVariables(with(options.variables(), variable, value)));
    }

    private static Map<String, String> with(Map<String, String> earlier, String key, String value) {
        Map<String, String> all = new HashMap<>(earlier);
        all.put(key, value);
        return all;
    }

    /**
     * Compiles one or more models into the nodes of one topology.
     *
     * @throws InvalidModelException with every problem that was found, if any is an error
     */
    public CompiledModel compile(Model... models) throws InvalidModelException {
        List<ModelText> texts = Stream.of(models).map(Model::source).toList();
        Compilation compilation = ModelCompiler.compile(texts, options);
        Plan plan = compilation.plan().orElseThrow(() -> new InvalidModelException(compilation.diagnostics()));
        // Of the environment, only what the models use travels to the workers.
        CompileOptions travelling = options.withVariables(Map.of()).withEnvironment(compilation.usedVariables());
        return new CompiledModel(
                new Components(plan, new ModelsToCompile(texts, travelling), Map.of()), compilation.warnings());
    }
}
