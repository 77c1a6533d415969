package io.tracklight.plan;

import io.tracklight.data.Schema;
import io.tracklight.node.OperatorPlan;
import io.tracklight.node.ReceiverPlan;
import io.tracklight.node.Routing;
import io.tracklight.node.SenderPlan;
import io.tracklight.node.Spec;
import java.util.List;

/** One node of a plan, which becomes one Storm component with the node's name as its ID. */
public sealed interface PlannedNode {
    String name();

    Spec spec();

    int parallelism();

    /** The names of the nodes that feed it. */
    List<String> inputs();

    /** The inputs whose records it works on: all but the broadcast ones. */
    default List<String> recordInputs() {
        return inputs().stream()
                .filter(input -> !routing().broadcastInputs().contains(input))
                .toList();
    }

    /** The fields that leave it; for a sender, those that it writes. */
    Schema output();

    /** Which task gets which record. */
    default Routing routing() {
        return Routing.BY_ID;
    }

    /** A receiver. */
    record Receiving(String name, Spec spec, int parallelism, ReceiverPlan plan) implements PlannedNode {
        @Override
        public List<String> inputs() {
            return List.of();
        }

        @Override
        public Schema output() {
            return plan.reading().schema();
        }
    }

    /** A filter or mapper. */
    record Operating(String name, Spec spec, int parallelism, List<String> inputs, OperatorPlan plan)
            implements PlannedNode {
        @Override
        public Schema output() {
            return plan.output();
        }

        @Override
        public Routing routing() {
            return plan.routing();
        }
    }

    /**
     * A sender.
     *
     * @param skipWhenDown records go to the dead letters, and the stream on, while the destination is down
     */
    record Sending(
            String name,
            Spec spec,
            int parallelism,
            List<String> inputs,
            Schema output,
            boolean skipWhenDown,
            SenderPlan plan)
            implements PlannedNode {}
}
