package io.tracklight.compiler;

import io.tracklight.compiler.check.Graph;
import io.tracklight.compiler.parse.ModelParser;
import io.tracklight.compiler.parse.ParsedModel;
import io.tracklight.compiler.parse.ParsedNode;
import io.tracklight.compiler.parse.SecretFinder;
import io.tracklight.compiler.parse.Variables;
import io.tracklight.compiler.plan.Confinement;
import io.tracklight.compiler.plan.ModelPaths;
import io.tracklight.compiler.plan.NodePlanner;
import io.tracklight.compiler.plan.TopologyPlanner;
import io.tracklight.model.Diagnostic;
import io.tracklight.model.Diagnostics;
import io.tracklight.plan.Plan;
import io.tracklight.plan.PlannedNode;
import io.tracklight.plugin.Plugins;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Compiles models into the plan of one topology. It reads the files that they name, and contacts and starts nothing. */
public final class ModelCompiler {
    private ModelCompiler() {}

    /** Finds every problem that does not follow from another. The same input gives the same plan in every JVM. */
    public static Compilation compile(List<ModelText> models, CompileOptions options) {
        return study(models, options, null).compilation();
    }

    /** Compiles a model that is being edited. It sees no environment, and opens only the files that it may. */
    public static Sketch sketch(ModelText model, Predicate<Path> mayOpen) {
        CompileOptions options =
                CompileOptions.defaults().withEnvironment(Map.of()).withWorkingFolder(model.folder());
        return study(List.of(model), options, new Confinement(mayOpen));
    }

    private static Sketch study(List<ModelText> models, CompileOptions options, @Nullable Confinement confinement) {
        if (models.isEmpty()) {
            throw new IllegalArgumentException("no model to compile");
        }
        Diagnostics diagnostics = new Diagnostics();
        Variables variables = new Variables(options, diagnostics);
        SecretFinder secrets = new SecretFinder();
        ModelPaths paths = new ModelPaths(options, confinement, diagnostics);
        ModelParser parser = new ModelParser(variables, secrets, paths::settingsFile, diagnostics);
        List<ParsedModel> parsed =
                models.stream().flatMap(model -> parser.parse(model).stream()).toList();

        NodePlanner planner = new NodePlanner(options, paths, diagnostics);
        int beforeEdges = diagnostics.all().size();
        Graph graph = Graph.of(parsed, diagnostics);
        List<Diagnostic> ofEdges = diagnostics.all().stream().skip(beforeEdges).toList();
        List<PlannedNode> nodes = planner.plan(graph);
        Optional<Plan> plan = Optional.empty();
        if (parsed.size() == models.size()) {
            variables.reportUnused();
            plan = new TopologyPlanner(parsed, options, paths, diagnostics).plan(nodes, secrets.secrets());
        }

        List<String> files = models.stream().map(ModelText::file).toList();
        List<Diagnostic> found = diagnostics.all().stream()
                .distinct()
                .filter(diagnostic -> !variables.explains(diagnostic))
                .sorted(Comparator.comparingInt(
                                (Diagnostic each) -> files.indexOf(each.span().file()))
                        .thenComparingInt(each -> each.span().from()))
                .toList();
        Compilation compilation = new Compilation(
                secrets.hideIn(found),
                diagnostics.errorCount() == 0 ? plan : Optional.empty(),
                paths.packedFiles(),
                pluginsOf(parsed, paths),
                variables.used(),
                variables.unset());
        return new Sketch(
                compilation,
                graph.vertices().stream().map(planner::sketch).toList(),
                secrets.hideIn(ofEdges),
                secrets.hideIn(planner.ofStandIns()),
                secrets.places(),
                Plan.forDryRun(planner.rehearsable(), secrets.secrets()));
    }

    private static List<Path> pluginsOf(List<ParsedModel> models, ModelPaths paths) {
        List<Class<?>> used = new ArrayList<>();
        paths.storages().forEach(storage -> used.add(storage.getClass()));
        for (ParsedModel model : models) {
            for (ParsedNode node : model.nodes()) {
                Optional.ofNullable(node.kind())
                        .ifPresent(kind -> used.add(kind.type().getClass()));
                node.settings()
                        .formats()
                        .forEach(format -> used.add(format.type().getClass()));
            }
        }
        return Plugins.jarsOf(used);
    }
}
