package io.tracklight.spouts.adapter;

import io.tracklight.node.Feed;
import io.tracklight.node.Inlet;
import io.tracklight.node.NodeFailure;
import io.tracklight.node.TaskContext;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a model takes from a spout's tuples. It stands in the plan until a {@link HostedSpout} takes its place.
 *
 * @param messageField null to read the whole tuple
 */
record TupleInput(@Nullable String messageField, List<String> identityFields, List<String> attributes)
        implements Feed.Factory {

    List<String> fields() {
        return Stream.of(Stream.ofNullable(messageField), identityFields.stream(), attributes.stream())
                .flatMap(names -> names)
                .toList();
    }

    @Override
    public Feed start(TaskContext task, Inlet inlet) {
        throw new NodeFailure("no spout has been given to it");
    }
}
