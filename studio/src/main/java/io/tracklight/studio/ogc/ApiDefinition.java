package io.tracklight.studio.ogc;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.tracklight.studio.live.Layer;
import io.tracklight.studio.web.WebServer;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;

/** The OpenAPI document. Each layer has a path of its own for its items, since its fields are parameters there. */
final class ApiDefinition {
    private static final String ITEMS = "/collections/{collectionId}/items";

    private ApiDefinition() {}

    static JsonNode of(List<Layer> layers, Links links) throws IOException {
        ObjectNode api;
        try (InputStream in = requireNonNull(ApiDefinition.class.getResourceAsStream("openapi.json"))) {
            api = (ObjectNode) WebServer.JSON.readTree(in);
        }
        api.putArray("servers").addObject().put("url", links.url(""));
        ObjectNode paths = (ObjectNode) api.get("paths");
        for (Layer layer : layers) {
            ObjectNode items = paths.get(ITEMS).deepCopy();
            items.remove("parameters");
            ArrayNode parameters = (ArrayNode) items.at("/get/parameters");
            new Queryables(layer).parameters().forEach((name, schema) -> parameters
                    .addObject()
                    .put("name", name)
                    .put("in", "query")
                    .putPOJO("schema", schema));
            paths.set(Links.collection(layer) + "/items", items);
        }
        return api;
    }
}
