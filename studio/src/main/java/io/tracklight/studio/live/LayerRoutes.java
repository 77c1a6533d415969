package io.tracklight.studio.live;

import com.fasterxml.jackson.databind.JsonNode;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.websocket.WsConfig;
import io.tracklight.studio.access.Grant;
import io.tracklight.studio.access.Need;
import io.tracklight.studio.web.Refusal;
import io.tracklight.studio.web.Routes;
import io.tracklight.studio.web.WebServer;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** The layers' API for the pages. */
public final class LayerRoutes implements Routes {
    public static final String PATH = "/api/layers/{layer}";
    public static final String GEOJSON = "application/geo+json";

    private static final String WATCH = Watch.class.getName();

    private final Layers layers;
    private final Pump pump;

    public LayerRoutes(Layers layers, Pump pump) {
        this.layers = layers;
        this.pump = pump;
    }

    /** The layers that the caller may read. */
    public static List<Layer> readable(Layers layers, Context request) {
        Grant grant = Grant.of(request);
        return layers.all().stream()
                .filter(layer -> grant.mayRead(layer.name()))
                .toList();
    }

    @Override
    public void addTo(RoutesConfig routes) {
        routes.get(
                "/api/layers",
                request -> request.json(
                        readable(layers, request).stream().map(Layer::summary).toList()),
                Need.READ);
        routes.get(
                PATH,
                request -> request.json(layers.get(request.pathParam("layer")).summary()),
                Need.READ);
        routes.put(PATH + "/settings", this::choose, Need.OWNER);
        routes.delete(PATH, this::delete, Need.OWNER);
        routes.get(PATH + "/fences", this::fences, Need.READ);
        routes.ws(PATH + "/watch", this::watch, Need.READ);
    }

    private void choose(Context request) throws IOException {
        JsonNode changes = WebServer.JSON.readTree(request.bodyAsBytes());
        if (!changes.isObject()) {
            throw new Refusal(400, "The settings must be a JSON object.");
        }
        request.json(layers.choose(request.pathParam("layer"), changes).summary());
    }

    private void delete(Context request) throws IOException {
        layers.delete(request.pathParam("layer"));
        request.status(204);
    }

    private void fences(Context request) throws IOException {
        List<byte[]> fences = layers.get(request.pathParam("layer")).fences().all();
        JsonStream out = new JsonStream(request.contentType(GEOJSON).outputStream());
        out.text().raw("{\"type\":\"FeatureCollection\",\"features\":[");
        for (byte[] fence : fences) {
            out.item().bytes().append(fence);
        }
        out.text().raw("]}");
        out.end();
    }

    private void watch(WsConfig sockets) {
        sockets.onConnect(socket -> {
            if (pump.admit(socket)) {
                Watch watch = new Watch(layers, socket.pathParam("layer"), "all".equals(socket.queryParam("updates")));
                socket.attribute(WATCH, watch);
                pump.serve(socket, watch);
            }
        });
        sockets.onMessage(
                socket -> Optional.ofNullable(socket.<Watch>attribute(WATCH)).ifPresent(Watch::askForNext));
        sockets.onClose(pump::release);
        sockets.onError(pump::release);
    }
}
