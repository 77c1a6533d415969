package io.tracklight.studio.dataflow;

import io.javalin.config.RoutesConfig;
import io.javalin.websocket.WsConfig;
import io.javalin.websocket.WsContext;
import io.tracklight.studio.access.Need;
import io.tracklight.studio.live.Follower;
import io.tracklight.studio.live.Layer;
import io.tracklight.studio.live.Layers;
import io.tracklight.studio.live.Pump;
import io.tracklight.studio.web.Routes;
import java.util.Optional;
import java.util.function.Consumer;
import org.eclipse.jetty.websocket.api.StatusCode;

/** The two WebSockets of a DataFlow service, for any layer. */
public final class DataFlowRoutes implements Routes {
    private static final String PATH = "/iserver/services/{layer}/dataflow/";
    private static final String SUBSCRIBER = Subscriber.class.getName();
    private static final String BROADCASTER = Broadcaster.class.getName();

    private final Layers layers;
    private final Pump pump;

    public DataFlowRoutes(Layers layers, Pump pump) {
        this.layers = layers;
        this.pump = pump;
    }

    @Override
    public void addTo(RoutesConfig routes) {
        routes.ws(PATH + "broadcast", this::broadcast, Need.BROADCAST);
        routes.ws(PATH + "subscribe", this::subscribe, Need.READ);
    }

    private void broadcast(WsConfig sockets) {
        sockets.onConnect(socket -> {
            if (pump.admit(socket)) {
                socket.attribute(BROADCASTER, new Broadcaster(layers, socket));
            }
        });
        sockets.onMessage(socket -> withLayer(socket, layer -> layers.broadcast(layer, socket.message())));
        sockets.onBinaryMessage(socket ->
                withLayer(socket, layer -> layer.reject("a feature must come as a text message, not a binary one")));
        sockets.onClose(pump::release);
        sockets.onError(pump::release);
    }

    private static void withLayer(WsContext socket, Consumer<Layer> action) {
        Optional.ofNullable(socket.<Broadcaster>attribute(BROADCASTER))
                .flatMap(Broadcaster::layer)
                .ifPresent(action);
    }

    private void subscribe(WsConfig sockets) {
        sockets.onConnect(socket -> {
            if (pump.admit(socket)) {
                Subscriber subscriber = new Subscriber(new Follower(layers, socket.pathParam("layer"), false));
                socket.attribute(SUBSCRIBER, subscriber);
                pump.serve(socket, subscriber);
            }
        });
        sockets.onMessage(socket -> {
            Subscriber subscriber = socket.attribute(SUBSCRIBER);
            try {
                if (subscriber != null) {
                    subscriber.change(Filter.parse(socket.message()));
                }
            } catch (IllegalArgumentException e) {
                // The protocol has no error message, and to carry on would send what was not asked for.
                socket.closeSession(StatusCode.BAD_PAYLOAD, "Bad filter: " + e.getMessage());
            }
        });
        sockets.onClose(pump::release);
        sockets.onError(pump::release);
    }
}
