package io.tracklight.node;

import io.tracklight.data.Schema;
import io.tracklight.model.Diagnostics;
import io.tracklight.model.Span;
import io.tracklight.model.Spelling;
import io.tracklight.model.Text;
import io.tracklight.store.Location;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** What a node may ask while it is planned. */
public interface PlanContext {
    int USUAL_EXPRESSION_DEPTH = 200;

    String nodeName();

    default int maxExpressionDepth() {
        return USUAL_EXPRESSION_DEPTH;
    }

    Diagnostics diagnostics();

    /** {@code sparkParameter.interval}: the default polling period. */
    Duration interval();

    /** The address to listen on where the model gives none or {@code --bind} overrides it, else the model's. */
    String bindAddress(Optional<String> inModel);

    /**
     * A file or folder that is read or written while the model runs. Applies {@code --map-path} and starts relative
     * paths at the model's folder. A path that cannot be meant for this machine is reported, and ends the planning.
     */
    Path livePath(Text path);

    /** As {@link #livePath}, for a file that does its own locking, so that several nodes may read and write it. */
    default Path databasePath(Text path) {
        return livePath(path);
    }

    /**
     * Where a path leads if, after {@code --map-path}, it is a URL such as {@code s3://bucket/in}; empty for a local one.
     * A URL that no plug-in can read is reported, and ends the planning.
     */
    default Optional<Location> remotePath(Text path) {
        return Location.plan(path.value(), path.span(), diagnostics());
    }

    /**
     * A file that is read once at the start and travels with the model, together with its sidecars, such as a
     * shapefile's {@code .dbf}. A missing one is reported, and ends the planning.
     */
    Path packedFile(Text path);

    /** A path or URL after {@code --map-path}. */
    default String mapped(Text location) {
        return location.value();
    }

    /** An input for {@link Routing#broadcastInputs()}, by its name in the topology. */
    record Broadcast(String name, Schema schema) {}

    /** The input that {@link OperatorType#broadcastInput} names. A wrong name is reported, and ends the planning. */
    default Broadcast broadcastInput(Text node) {
        throw refuse(node.span(), "no node called `" + node + "` feeds this one", "add it to `prevNodes`");
    }

    /**
     * Gives the node a receiver of its own, which the model does not list, and returns its name in the topology: the
     * node's with the suffix. Outside a topology nothing runs it.
     */
    default String addReceiver(String suffix, Spec spec, ReceiverPlan plan) {
        return nodeName() + suffix;
    }

    /** Makes the node's fences known to the nodes after it. */
    default void announce(Fencing fencing) {}

    /** What the nodes on the way to this one have announced. */
    default List<Fencing> fencingAbove() {
        return List.of();
    }

    /** Reports an error, and returns the exception that ends the planning. */
    default Unplannable refuse(Span span, String message, String hint) {
        diagnostics().error(span, message, hint);
        return new Unplannable();
    }

    /** The column of a field that the model names. An unknown one is reported, and ends the planning. */
    default int column(Schema schema, Text name) {
        int column = schema.indexOf(name.value());
        if (column < 0) {
            throw refuse(
                    name.span(),
                    "unknown field `" + name + "`",
                    Spelling.hint(name.value(), schema.visibleNames(), "fields"));
        }
        return column;
    }
}
