package io.tracklight.studio.dataflow;

import io.javalin.websocket.WsContext;
import io.tracklight.studio.live.Layer;
import io.tracklight.studio.live.Layers;
import io.tracklight.studio.web.Refusal;
import java.util.Optional;
import org.eclipse.jetty.websocket.api.StatusCode;
import org.jspecify.annotations.Nullable;

/** Ties a broadcasting connection to its layer, which its first message makes. For one thread at a time. */
final class Broadcaster {
    private final Layers layers;
    private final WsContext socket;
    private @Nullable Layer layer;

    Broadcaster(Layers layers, WsContext socket) {
        this.layers = layers;
        this.socket = socket;
    }

    /** Empty where the connection has to close. */
    Optional<Layer> layer() {
        try {
            if (layer == null || (layer.isDeleted() && !layer.isDeclared())) {
                layer = layers.open(socket.pathParam("layer"));
            } else if (layer.isDeleted()) {
                // A sender describes its layer when it connects, and its features would be misread without that.
                throw new Refusal(410, "The layer has been deleted. Connect again to start a new one.");
            }
            return Optional.of(layer);
        } catch (Refusal e) {
            socket.closeSession(StatusCode.POLICY_VIOLATION, e.getMessage());
            return Optional.empty();
        }
    }
}
