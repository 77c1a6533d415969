package io.tracklight.studio.ogc;

import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.tracklight.studio.access.Need;
import io.tracklight.studio.live.Feature;
import io.tracklight.studio.live.JsonStream;
import io.tracklight.studio.live.JsonText;
import io.tracklight.studio.live.Layer;
import io.tracklight.studio.live.LayerRoutes;
import io.tracklight.studio.live.Layers;
import io.tracklight.studio.ogc.Links.Link;
import io.tracklight.studio.web.Refusal;
import io.tracklight.studio.web.Routes;
import io.tracklight.studio.web.WebServer;
import io.tracklight.text.Percent;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The resources under {@code /ogc}. */
public final class OgcRoutes implements Routes {
    private static final String COLLECTION = Links.ROOT + "/collections/{layer}";
    private static final Set<String> COMMON_PARAMETERS = Set.of("f", "token");
    private static final List<String> CONFORMANCE = Stream.of(
                    "ogcapi-features-1/1.0/conf/core",
                    "ogcapi-features-1/1.0/conf/oas30",
                    "ogcapi-features-1/1.0/conf/geojson",
                    "ogcapi-features-3/1.0/conf/queryables",
                    "ogcapi-features-3/1.0/conf/queryables-query-parameters",
                    "ogcapi-features-3/1.0/conf/filter",
                    "ogcapi-features-3/1.0/conf/features-filter",
                    "cql2/1.0/conf/cql2-text",
                    "cql2/1.0/conf/basic-cql2",
                    "cql2/1.0/conf/advanced-comparison-operators",
                    "cql2/1.0/conf/case-insensitive-comparison",
                    "cql2/1.0/conf/basic-spatial-functions",
                    "cql2/1.0/conf/basic-spatial-functions-plus",
                    "cql2/1.0/conf/spatial-functions")
            .map(name -> "http://www.opengis.net/spec/" + name)
            .toList();

    private interface Document {
        Object of(Context request, Links links) throws IOException;
    }

    private final Layers layers;

    public OgcRoutes(Layers layers) {
        this.layers = layers;
    }

    @Override
    public void addTo(RoutesConfig routes) {
        serve(routes, Links.ROOT, Links.JSON, (request, links) -> landingPage(links));
        serve(routes, Links.ROOT + "/conformance", Links.JSON, (request, links) -> Map.of("conformsTo", CONFORMANCE));
        serve(
                routes,
                Links.ROOT + "/api",
                Links.OPENAPI,
                (request, links) -> ApiDefinition.of(LayerRoutes.readable(layers, request), links));
        serve(routes, Links.ROOT + "/collections", Links.JSON, this::collections);
        serve(routes, COLLECTION, Links.JSON, (request, links) -> collection(layer(request), links));
        serve(routes, COLLECTION + "/queryables", Links.SCHEMA, (request, links) -> queryables(layer(request), links));
        routes.get(COLLECTION + "/items", this::items, Need.READ);
        routes.get(COLLECTION + "/items/<feature>", this::item, Need.READ);
    }

    private static void serve(RoutesConfig routes, String path, String type, Document document) {
        routes.get(
                path,
                request -> {
                    refuseOwnParameters(request);
                    request.result(WebServer.JSON.writeValueAsBytes(document.of(request, new Links(request))))
                            .contentType(type);
                },
                Need.READ);
    }

    private static Map<String, String> parameters(Context request) {
        Map<String, String> parameters = new LinkedHashMap<>();
        request.queryParamMap().forEach((name, values) -> {
            if (values.size() > 1 && new HashSet<>(values).size() > 1) {
                throw new Refusal(400, "`" + name + "` is given twice.");
            }
            parameters.put(name, values.isEmpty() ? "" : values.get(0));
        });
        if (!parameters.getOrDefault("f", "json").matches("(geo)?json")) {
            throw new Refusal(400, "`f` must be json.");
        }
        return parameters;
    }

    private static void refuseOwnParameters(Context request) {
        for (String name : parameters(request).keySet()) {
            if (!COMMON_PARAMETERS.contains(name)) {
                throw new Refusal(400, "This resource has no parameter `" + name + "`.");
            }
        }
    }

    private Layer layer(Context request) {
        return layers.get(request.pathParam("layer"));
    }

    private static Map<String, Object> landingPage(Links links) {
        return Map.of(
                "title", "Tracklight live layers",
                "description", "The latest state of each feature.",
                "links",
                        List.of(
                                links.to("self", Links.JSON, ""),
                                links.to("service-desc", Links.OPENAPI, "/api"),
                                links.to("conformance", Links.JSON, "/conformance"),
                                links.to("data", Links.JSON, "/collections")));
    }

    private Map<String, Object> collections(Context request, Links links) {
        return Map.of(
                "links", List.of(links.to("self", Links.JSON, "/collections")),
                "collections",
                        LayerRoutes.readable(layers, request).stream()
                                .map(layer -> collection(layer, links))
                                .toList());
    }

    private static Map<String, Object> collection(Layer layer, Links links) {
        String path = Links.collection(layer);
        Map<String, Object> collection = new LinkedHashMap<>();
        collection.put("id", layer.name());
        collection.put("title", layer.name());
        collection.put("itemType", "feature");
        collection.put("crs", List.of(ItemQuery.CRS84));
        List<Double> box = layer.summary().bbox();
        if (box != null) {
            collection.put("extent", Map.of("spatial", Map.of("bbox", List.of(box), "crs", ItemQuery.CRS84)));
        }
        collection.put(
                "links",
                List.of(
                        links.to("self", Links.JSON, path),
                        links.to("items", Links.GEOJSON, path + "/items"),
                        links.to(
                                "http://www.opengis.net/def/rel/ogc/1.0/queryables",
                                Links.SCHEMA,
                                path + "/queryables")));
        return collection;
    }

    private static Map<String, Object> queryables(Layer layer, Links links) {
        return new Queryables(layer).schema(links.url(Links.collection(layer) + "/queryables"), layer.name());
    }

    private void items(Context request) throws IOException {
        Layer layer = layer(request);
        Map<String, String> parameters = parameters(request);
        ItemQuery query;
        try {
            query = new ItemQuery(layer, parameters);
        } catch (IllegalArgumentException e) {
            throw new Refusal(400, "The query cannot be used: " + e.getMessage() + ".");
        }
        ItemQuery.Page page = query.run();

        Links links = new Links(request);
        String path = Links.collection(layer) + "/items";
        List<Link> ways = new ArrayList<>(List.of(links.to("self", Links.GEOJSON, path, parameters)));
        if (page.next() != null) {
            parameters.put("cursor", page.next());
            ways.add(links.to("next", Links.GEOJSON, path, parameters));
        }
        JsonStream out = new JsonStream(request.contentType(Links.GEOJSON).outputStream());
        JsonText head = out.text().raw("{\"type\":\"FeatureCollection\",\"timeStamp\":");
        head.value(Instant.ofEpochMilli(System.currentTimeMillis()).toString());
        if (page.matched() != null) {
            head.raw(",\"numberMatched\":").value(page.matched());
        }
        Links.write(ways, head.raw(",\"numberReturned\":").value(page.features().size()));
        head.raw(",\"features\":[");
        for (Feature feature : page.features()) {
            writeOpen(feature, out.item()).raw("}");
        }
        out.text().raw("]}");
        out.end();
    }

    private void item(Context request) {
        refuseOwnParameters(request);
        Layer layer = layer(request);
        String id = request.pathParam("feature");
        Feature feature =
                layer.find(id).orElseThrow(() -> new Refusal(404, "The layer has no feature `" + id + "` now."));
        Links links = new Links(request);
        List<Link> ways = List.of(
                links.to("self", Links.GEOJSON, Links.collection(layer) + "/items/" + Percent.encode(id)),
                links.to("collection", Links.JSON, Links.collection(layer)));
        request.contentType(Links.GEOJSON)
                .result(Links.write(ways, writeOpen(feature, new JsonText()))
                        .raw("}")
                        .bytes()
                        .toArray());
    }

    /** The time stands where OGC's JSON-FG has it. */
    private static JsonText writeOpen(Feature feature, JsonText out) {
        return feature.writeOpen(out).raw(",\"time\":{\"timestamp\":\"" + Instant.ofEpochMilli(feature.time()) + "\"}");
    }
}
