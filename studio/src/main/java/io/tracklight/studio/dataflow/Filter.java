package io.tracklight.studio.dataflow;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.tracklight.geo.GeoJsonGeometry;
import io.tracklight.operators.crs.CrsException;
import io.tracklight.studio.live.Area;
import io.tracklight.studio.live.Projection;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.GeometryFactory;

/**
 * What a subscriber asks for.
 *
 * @param epsg the CRS in which it gets features, and gives its area; null for the layer's
 * @param excluded the properties to leave out
 * @param area null for everywhere
 * @param echo the filter as strict JSON
 */
record Filter(
        @Nullable Integer epsg,
        Set<String> excluded,
        @Nullable Area area,
        String echo) {
    static final Filter NONE = new Filter(null, Set.of(), null, "");

    /** An area with its index takes many times the memory of its text. */
    private static final int LONGEST = 256 << 10;

    /** SuperMap's client puts keys in single quotes. */
    private static final ObjectMapper LENIENT = new ObjectMapper(JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_SINGLE_QUOTES, JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS)
            .streamReadConstraints(
                    StreamReadConstraints.builder().maxNestingDepth(64).build())
            .build());

    /**
     * Reads {@code {'filterParam':{...}}}.
     *
     * @throws IllegalArgumentException with the cause
     */
    static Filter parse(String text) {
        if (text.length() > LONGEST) {
            throw new IllegalArgumentException("it is longer than 256 KB");
        }
        try {
            JsonNode whole = LENIENT.readTree(text);
            JsonNode filter = whole.path("filterParam");
            if (!filter.isObject()) {
                throw new IllegalArgumentException("it has no `filterParam`");
            }
            Geometry geometry = geometry(filter.path("geometry"));
            return new Filter(
                    epsg(filter.path("prjCoordSys")),
                    excluded(filter.path("excludeField")),
                    geometry == null ? null : new Area(geometry),
                    whole.toString());
        } catch (JacksonException e) {
            throw new IllegalArgumentException(e.getOriginalMessage(), e);
        } catch (IOException | CrsException e) {
            throw new IllegalArgumentException(e.getMessage(), e);
        }
    }

    /** A code, {@code "EPSG:3857"}, or iServer's object with an {@code epsgCode}. */
    private static @Nullable Integer epsg(JsonNode crs) {
        if (crs.isNull() || crs.isMissingNode()) {
            return null;
        }
        String code = (crs.isObject() ? crs.path("epsgCode") : crs).asText().replaceFirst("(?i)^EPSG:", "");
        if (!code.matches("\\d{1,6}")) {
            throw new IllegalArgumentException("`prjCoordSys` must be an EPSG code");
        }
        int epsg = Integer.parseInt(code);
        Projection.between(Projection.WGS84, epsg);
        return epsg;
    }

    private static Set<String> excluded(JsonNode names) {
        Set<String> excluded = new HashSet<>();
        for (JsonNode name : names.isTextual() ? List.of(names) : names) {
            // Undoes what the client does to text.
            excluded.add(name.asText()
                    .replace("%26", "&")
                    .replace("%25", "%")
                    .replaceFirst("&lt;", "<")
                    .replaceFirst("&gt;", ">"));
        }
        return excluded;
    }

    /** Leaflet's {@code toGeoJSON} gives a Feature, or a collection of them. */
    private static @Nullable Geometry geometry(JsonNode json) throws IOException {
        if (json.isNull() || json.isMissingNode()) {
            return null;
        } else if (json.has("geometry")) {
            return geometry(json.path("geometry"));
        } else if (json.has("features")) {
            List<Geometry> members = new ArrayList<>();
            for (JsonNode feature : json.path("features")) {
                Optional.ofNullable(geometry(feature)).ifPresent(members::add);
            }
            return new GeometryFactory().createGeometryCollection(members.toArray(Geometry[]::new));
        }
        try (JsonParser parser = json.traverse()) {
            parser.nextToken();
            return GeoJsonGeometry.read(parser);
        }
    }
}
