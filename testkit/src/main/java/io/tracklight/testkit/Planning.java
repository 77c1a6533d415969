package io.tracklight.testkit;

import io.tracklight.data.Schema;
import io.tracklight.model.Binder;
import io.tracklight.model.Diagnostic;
import io.tracklight.model.Diagnostics;
import io.tracklight.model.Settings;
import io.tracklight.node.FolderContext;
import io.tracklight.node.NodeType;
import io.tracklight.node.OperatorPlan;
import io.tracklight.node.OperatorType;
import io.tracklight.node.PlanContext;
import io.tracklight.node.ReceiverPlan;
import io.tracklight.node.ReceiverType;
import io.tracklight.node.SenderPlan;
import io.tracklight.node.SenderType;
import io.tracklight.node.Unplannable;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;

/**
 * Plans one node from a JSON object of its own keys.
 *
 * @param folder where relative paths start
 */
public record Planning(Path folder, Duration interval, Map<String, Schema> broadcastInputs) {
    public static Planning in(Path folder) {
        return new Planning(folder, Duration.ofSeconds(5), Map.of());
    }

    /** For a node that names no file. */
    public static Planning here() {
        return in(Path.of("").toAbsolutePath());
    }

    public Planning withInterval(Duration period) {
        return new Planning(folder, period, broadcastInputs);
    }

    /** With an input node that the settings can name as the broadcast one. */
    public Planning withBroadcast(String node, Schema fields) {
        return new Planning(folder, interval, Map.of(node, fields));
    }

    public Planned<ReceiverPlan> receiver(ReceiverType type, String json) {
        return plan(type, json, type::plan);
    }

    public Planned<OperatorPlan> operator(OperatorType type, String json, Schema input) {
        return plan(type, json, (settings, context) -> type.plan(settings, input, context));
    }

    public Planned<SenderPlan> sender(SenderType type, String json, Schema input) {
        return plan(type, json, (settings, context) -> type.plan(settings, input, context));
    }

    private <P> Planned<P> plan(NodeType type, String json, BiFunction<Settings, PlanContext, P> planner) {
        Diagnostics diagnostics = new Diagnostics();
        PlanContext context = new FolderContext("node", folder, interval, diagnostics, broadcastInputs);
        Optional<P> plan;
        try {
            plan = new Binder(diagnostics).bind(json, type.spec().keys()).map(keys -> planner.apply(keys, context));
        } catch (Unplannable e) {
            if (diagnostics.all().stream().noneMatch(found -> found.severity() == Diagnostic.Severity.ERROR)) {
                throw new AssertionError("the node gave up without reporting an error", e);
            }
            plan = Optional.empty();
        }
        return new Planned<>(plan.filter(made -> diagnostics.errorCount() == 0), diagnostics.all());
    }
}
