package io.tracklight.compiler.plan;

import io.tracklight.compiler.CompileOptions;
import io.tracklight.compiler.check.Vertex;
import io.tracklight.compiler.parse.ModelKeys;
import io.tracklight.model.Diagnostics;
import io.tracklight.model.Text;
import io.tracklight.node.Fencing;
import io.tracklight.node.PlanContext;
import io.tracklight.node.ReceiverPlan;
import io.tracklight.node.Spec;
import io.tracklight.plan.PlannedNode;
import io.tracklight.store.Location;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** What one node of a model may ask while it is planned. */
record NodeContext(
        Vertex vertex,
        CompileOptions options,
        ModelPaths paths,
        LiveFiles liveFiles,
        Diagnostics diagnostics,
        SideInputs sideInputs,
        Fencings fencings)
        implements PlanContext {

    @Override
    public String nodeName() {
        return vertex.name();
    }

    @Override
    public int maxExpressionDepth() {
        return vertex.model().tracklight().get(ModelKeys.MAX_EXPRESSION_DEPTH);
    }

    @Override
    public Duration interval() {
        return vertex.model().spark().get(ModelKeys.INTERVAL);
    }

    @Override
    public String bindAddress(Optional<String> inModel) {
        Optional<String> chosen =
                Optional.ofNullable(options.bind()).or(() -> inModel).filter(address -> !address.isEmpty());
        if (chosen.isEmpty() && options.cluster()) {
            diagnostics.error(
                    vertex.node().key().span(),
                    vertex + " listens, so on a cluster it needs a `bindAddress`",
                    "by default only the worker's own machine could connect; set `bindAddress` or pass `--bind`,"
                            + " with `0.0.0.0` for every interface");
        }
        return chosen.orElse("127.0.0.1");
    }

    @Override
    public String mapped(Text location) {
        return paths.mapped(location);
    }

    @Override
    public Broadcast broadcastInput(Text node) {
        return sideInputs.broadcast(node, this);
    }

    @Override
    public String addReceiver(String suffix, Spec spec, ReceiverPlan plan) {
        return sideInputs.add(new PlannedNode.Receiving(vertex.name() + suffix, spec, 1, plan), this);
    }

    @Override
    public void announce(Fencing fencing) {
        fencings.add(vertex, fencing);
    }

    @Override
    public List<Fencing> fencingAbove() {
        return fencings.above(vertex);
    }

    @Override
    public Path livePath(Text path) {
        Path resolved = databasePath(path);
        liveFiles.note(vertex, resolved, path.span());
        return resolved;
    }

    @Override
    public Path databasePath(Text path) {
        return paths.livePath(path, vertex.model().folderOf(path));
    }

    @Override
    public Optional<Location> remotePath(Text path) {
        return paths.remotePath(path);
    }

    @Override
    public Path packedFile(Text path) {
        return paths.packedFile(path, vertex.model().folderOf(path));
    }
}
