package io.tracklight.operators.fence.source;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.io.JsonStringEncoder;
import io.tracklight.geo.GeoJsonGeometry;
import io.tracklight.geo.Wkt;
import io.tracklight.model.Diagnostic;
import io.tracklight.model.Key;
import io.tracklight.model.Settings;
import io.tracklight.model.Spelling;
import io.tracklight.model.Text;
import io.tracklight.model.ValueType;
import io.tracklight.node.FolderContext;
import io.tracklight.node.PlanContext;
import io.tracklight.node.Unplannable;
import io.tracklight.operators.crs.Crs;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.Polygonal;

/** Fences that come one at a time: written in the model, or in a record. */
public final class WrittenFences {
    private static final Key<String> ID = Key.required("id", ValueType.TEXT, "The fence's ID.");
    private static final Key<String> NAME = Key.optional("name", ValueType.TEXT, "The fence's name.");
    private static final Key<Object> GEOMETRY = Key.optional(
            "geometry", ValueType.JSON, "A GeoJSON geometry, or WKT such as `\"LINESTRING (10 50, 11 50)\"`.");
    private static final Key<Double> X =
            Key.optional("x", ValueType.NUMBER, "In place of `geometry`: a circle's centre.");
    private static final Key<Double> Y = Key.optional("y", ValueType.NUMBER, "The same.");
    private static final Key<Double> RADIUS =
            Key.optional("radius", ValueType.NUMBER, "In metres, around a point or line. Default: the node's.");
    private static final Key<Integer> EPSG = Key.optional(
            SourceKeys.EPSG.name(), SourceKeys.EPSG.type(), "The EPSG code of the coordinates. Default: the stream's.");
    private static final Key<Map<Text, Object>> ATTRIBUTES =
            Key.optional("attributes", ValueType.mapOf(ValueType.JSON), "Values for `fenceAttributes`, by name.");

    public static final Key<List<Settings>> FENCES = Key.optional(
            "fences",
            ValueType.listOf(
                    ValueType.object(ID, NAME, GEOMETRY, X, Y, RADIUS, EPSG, SourceKeys.ANTIMERIDIAN, ATTRIBUTES)),
            "Fences written here. One with the ID of a fence of `connection` takes its place.");

    private WrittenFences() {}

    /** Those of {@link #FENCES}. Problems are reported to the context, and an error ends the planning. */
    public static List<Fence> of(Settings node, int streamEpsg, List<Text> attributes, PlanContext context) {
        Map<String, Fence> fences = new LinkedHashMap<>();
        for (Settings item : node.find(FENCES).orElse(List.of())) {
            String id = item.get(ID);
            if (id.isEmpty() || fences.containsKey(id)) {
                throw context.refuse(
                        item.span(ID),
                        id.isEmpty() ? "this fence's ID is empty" : "two fences have the ID " + Spelling.quote(id),
                        "give each its own; a multipolygon makes one fence of several areas");
            }
            Fence drawn = new Fence(id, item.find(NAME).orElse(null), shape(item, context), values(item, attributes));
            double radius = item.find(RADIUS).orElse(Double.NaN);
            fences.put(
                    id,
                    finish(
                            drawn,
                            radius,
                            List.of(item, node),
                            item.find(EPSG).orElse(streamEpsg),
                            streamEpsg,
                            context));
        }
        return List.copyOf(fences.values());
    }

    /**
     * Makes a fence of a record's shape, as of one in a file.
     *
     * @param radius NaN for the node's
     * @throws IllegalArgumentException with the cause
     */
    public static Fence ofRecord(
            Fence drawn, double radius, int epsg, Settings node, int streamEpsg, Consumer<String> warnings) {
        FolderContext context = new FolderContext(Path.of(""));
        try {
            Fence fence = finish(drawn, radius, List.of(node), epsg, streamEpsg, context);
            context.diagnostics().all().forEach(warning -> warnings.accept(warning.message()));
            return fence;
        } catch (Unplannable e) {
            List<Diagnostic> found = context.diagnostics().all();
            throw new IllegalArgumentException(found.get(found.size() - 1).message(), e);
        }
    }

    /**
     * A geometry as it is, or from WKT or GeoJSON text, or from a GeoJSON object.
     *
     * @throws IllegalArgumentException with the cause
     */
    public static Geometry geometry(@Nullable Object value) {
        Geometry geometry = value instanceof Geometry given ? given.copy() : null;
        if (value instanceof String text && !text.isBlank()) {
            geometry = text.strip().startsWith("{") ? geoJson(text) : Wkt.read(text);
        } else if (value instanceof Map<?, ?> members) {
            geometry = geoJson(json(members));
        }
        if (geometry == null || geometry.isEmpty()) {
            throw new IllegalArgumentException("it has no geometry");
        }
        return geometry;
    }

    private static @Nullable Geometry geoJson(String text) {
        try (JsonParser json = new JsonFactory().createParser(text)) {
            json.nextToken();
            return GeoJsonGeometry.read(json);
        } catch (IOException e) {
            throw new IllegalArgumentException(
                    e instanceof JsonProcessingException bad ? bad.getOriginalMessage() : e.getMessage(), e);
        }
    }

    private static String json(@Nullable Object value) {
        if (value instanceof Map<?, ?> members) {
            return members.entrySet().stream()
                    .map(member -> json(member.getKey()) + ":" + json(member.getValue()))
                    .collect(Collectors.joining(",", "{", "}"));
        } else if (value instanceof List<?> items) {
            return items.stream().map(WrittenFences::json).collect(Collectors.joining(",", "[", "]"));
        }
        return value instanceof String text
                ? '"' + new String(JsonStringEncoder.getInstance().quoteAsString(text)) + '"'
                : String.valueOf(value);
    }

    private static Geometry shape(Settings item, PlanContext context) {
        if (item.has(X) && item.has(Y) && !item.has(GEOMETRY)) {
            return Rings.FACTORY.createPoint(new Coordinate(item.get(X), item.get(Y)));
        } else if (item.has(X) || item.has(Y) || !item.has(GEOMETRY)) {
            throw context.refuse(item.span(), "a fence needs one shape", "give either `geometry`, or `x` and `y`");
        }
        try {
            Geometry geometry = geometry(item.get(GEOMETRY));
            if (item.has(RADIUS) && geometry instanceof Polygonal) {
                throw context.refuse(
                        item.span(RADIUS), "a polygon takes no radius", "remove it; `exitBuffer` gives a margin");
            }
            return geometry;
        } catch (IllegalArgumentException e) {
            throw context.refuse(
                    item.span(GEOMETRY), "cannot read this geometry: " + e.getMessage(), "write GeoJSON or WKT");
        }
    }

    private static Map<String, Object> values(Settings item, List<Text> wanted) {
        Map<String, Object> values = new HashMap<>();
        item.find(ATTRIBUTES).orElse(Map.of()).forEach((name, value) -> wanted.stream()
                .filter(attribute -> attribute.value().equalsIgnoreCase(name.value()))
                .forEach(attribute -> values.put(
                        attribute.value(), value instanceof Map || value instanceof List ? json(value) : value)));
        return Map.copyOf(values);
    }

    private static Fence finish(
            Fence drawn, double radius, List<Settings> scopes, int epsg, int streamEpsg, PlanContext context) {
        FenceFile file = new FenceFile(Path.of(FENCES.name()), scopes, List.of(), context);
        Layer layer = new Layer(file.stem(), List.of(), true);
        layer.declare(Crs.ofEpsg(epsg));
        layer.add(1, drawn.shape(), null);
        Shaper shaper = new Shaper(layer, file, Crs.ofEpsg(streamEpsg));
        double reach = Double.isNaN(radius) ? file.find(FenceLoader.RADIUS).orElse(radius) : radius;
        Fence fence = shaper.shape(List.of(shaper.draft(drawn, reach))).get(0);
        if (fence.shape().isEmpty()) {
            throw file.refuse(
                    "the fence `" + drawn.id() + "` has no area", "draw a polygon, or give a line a `radius`");
        }
        return fence;
    }
}
