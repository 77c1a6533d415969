package io.tracklight.benchmarks.job;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.locationtech.jts.algorithm.locate.IndexedPointInAreaLocator;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.GeometryFactory;
import org.locationtech.jts.geom.LinearRing;
import org.locationtech.jts.geom.Polygon;

/** Streams a GeoJSON collection of polygons and multipolygons in which properties and type precede the coordinates. */
public final class FenceFile {
    private static final GeometryFactory GEOMETRIES = new GeometryFactory();

    private FenceFile() {}

    /** The fences, ordered by ID as text. */
    public static List<Fence> read(String path) {
        List<Fence> fences = new ArrayList<>();
        try (JsonParser json = Json.FACTORY.createParser(Files.newInputStream(Path.of(path)))) {
            String id = "";
            String name = "";
            String type = "";
            for (JsonToken token = json.nextToken(); token != null; token = json.nextToken()) {
                if (token == JsonToken.FIELD_NAME) {
                    switch (json.currentName()) {
                        case Fence.ID_PROPERTY -> id = json.nextTextValue();
                        case Fence.NAME_PROPERTY -> name = json.nextTextValue();
                        case "type" -> type = json.nextTextValue();
                        case "coordinates" -> {
                            json.nextToken();
                            Geometry area = type.equals("Polygon") ? polygon(json) : multiPolygon(json);
                            fences.add(new Fence(id, name, area, new IndexedPointInAreaLocator(area)));
                        }
                        default -> {}
                    }
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        fences.sort(Comparator.comparing(Fence::id));
        return fences;
    }

    private static Geometry multiPolygon(JsonParser json) throws IOException {
        List<Polygon> parts = new ArrayList<>();
        while (json.nextToken() == JsonToken.START_ARRAY) {
            parts.add(polygon(json));
        }
        return GEOMETRIES.createMultiPolygon(parts.toArray(Polygon[]::new));
    }

    private static Polygon polygon(JsonParser json) throws IOException {
        List<LinearRing> rings = new ArrayList<>();
        while (json.nextToken() == JsonToken.START_ARRAY) {
            List<Coordinate> ring = new ArrayList<>();
            while (json.nextToken() == JsonToken.START_ARRAY) {
                json.nextToken();
                double x = json.getDoubleValue();
                json.nextToken();
                ring.add(new Coordinate(x, json.getDoubleValue()));
                json.nextToken();
            }
            rings.add(GEOMETRIES.createLinearRing(ring.toArray(Coordinate[]::new)));
        }
        LinearRing shell = rings.remove(0);
        return GEOMETRIES.createPolygon(shell, rings.toArray(LinearRing[]::new));
    }
}
