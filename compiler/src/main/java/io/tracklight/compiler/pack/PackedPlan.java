package io.tracklight.compiler.pack;

import io.tracklight.compiler.Compilation;
import io.tracklight.compiler.CompileOptions;
import io.tracklight.node.StudioLink;
import io.tracklight.plan.Plan;
import io.tracklight.plan.PlanSource;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Compiles the models of the topology's jar, once in each worker, with the options of the submission. */
public final class PackedPlan implements PlanSource {
    private static final long serialVersionUID = 1;

    /** Each task has its own copy of the source, and they find their common plan here. */
    private static final Map<UUID, Plan> PLANS = new ConcurrentHashMap<>();

    private final UUID id = UUID.randomUUID();
    private final CompileOptions options;
    /** Not in Storm's config, since that would show its token in Storm UI. */
    private final @Nullable StudioLink studio = StudioLink.ofProcess().orElse(null);

    /** Takes a compilation that has a plan. Of the environment, only the variables that it used will travel. */
    public PackedPlan(Compilation submitted, CompileOptions options) {
        this.options = options.withVariables(Map.of()).withEnvironment(submitted.usedVariables());
        PLANS.put(id, submitted.plan().orElseThrow());
    }

    @Override
    public Plan plan() {
        return PLANS.computeIfAbsent(id, first -> compile());
    }

    private Plan compile() {
        if (studio != null) {
            studio.adopt();
        }
        try {
            Compilation compilation = PackedModel.own().compile(options);
            return compilation
                    .plan()
                    .orElseThrow(() -> new IllegalStateException(
                            "the model does not compile on this worker: " + compilation.errors()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
