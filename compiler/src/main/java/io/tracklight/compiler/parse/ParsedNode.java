package io.tracklight.compiler.parse;

import io.tracklight.compiler.topic.MemoryReceiver;
import io.tracklight.compiler.topic.MemorySender;
import io.tracklight.model.Catalog;
import io.tracklight.model.Settings;
import io.tracklight.model.Text;
import io.tracklight.node.NodeType;
import io.tracklight.node.ReceiverType;
import io.tracklight.node.SenderType;
import org.jspecify.annotations.Nullable;

/**
 * One node, as far as it could be read. Whatever is lacking has been reported.
 *
 * @param key its key in {@code nodeDic}
 * @param kind null for an unknown class
 * @param settings its sound keys, with defaults for the rest
 * @param complete whether all of the class's own keys are sound, so that the node can be planned
 * @param edgesKnown whether its lists of edges are sound
 */
public record ParsedNode(
        Text key, Catalog.@Nullable Entry<NodeType> kind, Settings settings, boolean complete, boolean edgesKnown) {

    /** What edges call it. */
    public Text name() {
        return settings.find(ModelKeys.NAME)
                .filter(name -> !name.value().isEmpty())
                .orElse(key);
    }

    /** Whether it takes no input in its model. */
    public boolean isReceiver() {
        return is(ReceiverType.class) || is(MemoryReceiver.class);
    }

    /** Whether it has no reader in its model. */
    public boolean isSender() {
        return is(SenderType.class) || is(MemorySender.class);
    }

    public boolean is(Class<? extends NodeType> sort) {
        return kind != null && sort.isInstance(kind.type());
    }
}
