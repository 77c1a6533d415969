package io.tracklight.compiler;

import io.tracklight.data.Schema;
import io.tracklight.model.Diagnostic;
import io.tracklight.model.Span;
import io.tracklight.plan.Plan;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that is known of a model that is still being written, for an editor. Unlike a {@link Compilation}, it says much
 * about a model with errors.
 *
 * @param ofEdges those of the diagnostics that follow from the edges alone
 * @param whateverTheInput what the nodes with an unknown input would say of an ordinary one, with an ID and a point
 * @param secrets where passwords and tokens are written
 * @param rehearsal for a dry run only: the nodes that records can reach despite the errors
 */
public record Sketch(
        Compilation compilation,
        List<Node> nodes,
        List<Diagnostic> ofEdges,
        List<Diagnostic> whateverTheInput,
        List<Span> secrets,
        Plan rehearsal) {

    /**
     * One node with its fields, which are null where they are not known.
     *
     * @param key its key in {@code nodeDic}
     * @param name its name in the plan
     * @param kind the name of its class; null for an unknown one
     */
    public record Node(
            String key,
            String name,
            @Nullable String kind,
            @Nullable Schema input,
            @Nullable Schema output) {}
}
