package io.tracklight.studio.ogc;

import io.javalin.http.Context;
import io.tracklight.studio.live.JsonText;
import io.tracklight.studio.live.Layer;
import io.tracklight.studio.live.LayerRoutes;
import io.tracklight.text.Percent;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Makes links as the caller reaches the service, with the token that it gave in the query. */
final class Links {
    static final String ROOT = "/ogc";
    static final String JSON = "application/json";
    static final String GEOJSON = LayerRoutes.GEOJSON;
    static final String SCHEMA = "application/schema+json";
    static final String OPENAPI = "application/vnd.oai.openapi+json;version=3.0";

    record Link(String rel, String type, String href) {
        void write(JsonText out) {
            out.raw("{\"rel\":").value(rel).raw(",\"type\":").value(type);
            out.raw(",\"href\":").value(href).raw("}");
        }
    }

    private final String base;
    private final @Nullable String token;

    Links(Context request) {
        String scheme = "https".equalsIgnoreCase(request.header("X-Forwarded-Proto")) ? "https" : "http";
        base = scheme + "://" + request.header("Host") + ROOT;
        token = request.queryParam("token");
    }

    static String collection(Layer layer) {
        return "/collections/" + Percent.encode(layer.name());
    }

    /** With no query. */
    String url(String path) {
        return base + path;
    }

    Link to(String rel, String type, String path) {
        return to(rel, type, path, Map.of());
    }

    Link to(String rel, String type, String path, Map<String, String> parameters) {
        Map<String, String> all = new LinkedHashMap<>(parameters);
        if (token != null) {
            all.put("token", token);
        }
        String query = all.entrySet().stream()
                .map(parameter -> Percent.encode(parameter.getKey()) + "=" + Percent.encode(parameter.getValue()))
                .collect(Collectors.joining("&"));
        return new Link(rel, type, url(path) + (query.isEmpty() ? "" : "?" + query));
    }

    /** Adds the member {@code links} to an open object. */
    static JsonText write(List<Link> links, JsonText out) {
        out.raw(",\"links\":[");
        links.forEach(link -> link.write(out.next()));
        return out.raw("]");
    }
}
