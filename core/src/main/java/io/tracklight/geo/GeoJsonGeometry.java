package io.tracklight.geo;

import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.GeometryFactory;
import org.locationtech.jts.geom.LineString;
import org.locationtech.jts.geom.LinearRing;
import org.locationtech.jts.geom.Polygon;

/** Reads GeoJSON geometries, with members in any order. Open rings are closed, and heights are dropped. */
public final class GeoJsonGeometry {
    private static final GeometryFactory FACTORY = new GeometryFactory();

    private final JsonParser json;

    private GeoJsonGeometry(JsonParser json) {
        this.json = json;
    }

    /**
     * Reads the geometry that starts at the parser's current token, and stops on its last token.
     *
     * @return null for JSON's null
     * @throws JsonParseException if the value is not a geometry
     */
    public static @Nullable Geometry read(JsonParser json) throws IOException {
        return json.currentToken() == JsonToken.VALUE_NULL ? null : new GeoJsonGeometry(json).geometry();
    }

    private Geometry geometry() throws IOException {
        if (json.currentToken() != JsonToken.START_OBJECT) {
            throw malformed("a geometry must be an object");
        }
        String type = null;
        Object coordinates = null;
        List<Geometry> members = new ArrayList<>();
        for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
            JsonToken value = json.nextToken();
            if (name.equals("type") && value == JsonToken.VALUE_STRING) {
                type = json.getText();
            } else if (name.equals("coordinates") && value == JsonToken.START_ARRAY) {
                coordinates = nested();
            } else if (name.equals("geometries") && value == JsonToken.START_ARRAY) {
                while (json.nextToken() != JsonToken.END_ARRAY) {
                    members.add(geometry());
                }
            } else {
                json.skipChildren();
            }
        }
        if (type == null) {
            throw malformed("a geometry has no `type`");
        } else if (type.equals("GeometryCollection")) {
            return FACTORY.createGeometryCollection(members.toArray(new Geometry[0]));
        } else if (coordinates == null) {
            throw malformed("a " + type + " has no `coordinates`");
        }
        return build(type, coordinates);
    }

    /** A position as a Coordinate, and any other array as a list of what it holds. */
    private Object nested() throws IOException {
        if (json.nextToken().isNumeric()) {
            double x = json.getDoubleValue();
            if (!json.nextToken().isNumeric()) {
                throw malformed("a position needs two numbers");
            }
            double y = json.getDoubleValue();
            while (json.nextToken() != JsonToken.END_ARRAY) {
                json.skipChildren();
            }
            return new Coordinate(x, y);
        }
        List<Object> items = new ArrayList<>();
        for (JsonToken token = json.currentToken(); token != JsonToken.END_ARRAY; token = json.nextToken()) {
            if (token != JsonToken.START_ARRAY) {
                throw malformed("`coordinates` must hold numbers or arrays");
            }
            items.add(nested());
        }
        return items;
    }

    private Geometry build(String type, Object coordinates) throws IOException {
        switch (type) {
            case "Point" -> {
                if (coordinates instanceof List<?> list && list.isEmpty()) {
                    return FACTORY.createPoint();
                }
                return FACTORY.createPoint(position(coordinates));
            }
            case "MultiPoint" -> {
                return FACTORY.createMultiPointFromCoords(positions(coordinates, false));
            }
            case "LineString" -> {
                return line(coordinates);
            }
            case "MultiLineString" -> {
                List<LineString> lines = new ArrayList<>();
                for (Object line : list(coordinates)) {
                    lines.add(line(line));
                }
                return FACTORY.createMultiLineString(lines.toArray(new LineString[0]));
            }
            case "Polygon" -> {
                return polygon(coordinates);
            }
            case "MultiPolygon" -> {
                List<Polygon> polygons = new ArrayList<>();
                for (Object polygon : list(coordinates)) {
                    polygons.add(polygon(polygon));
                }
                return FACTORY.createMultiPolygon(polygons.toArray(new Polygon[0]));
            }
            default -> throw malformed("unknown geometry type `" + type + "`");
        }
    }

    private LineString line(Object coordinates) throws IOException {
        Coordinate[] positions = positions(coordinates, false);
        if (positions.length == 1) {
            throw malformed("a line needs two positions");
        }
        return FACTORY.createLineString(positions);
    }

    private Polygon polygon(Object coordinates) throws IOException {
        List<?> rings = list(coordinates);
        LinearRing shell = rings.isEmpty() ? FACTORY.createLinearRing() : ring(rings.get(0));
        if (shell.isEmpty()) {
            return FACTORY.createPolygon();
        }
        LinearRing[] holes = new LinearRing[rings.size() - 1];
        for (int i = 0; i < holes.length; i++) {
            holes[i] = ring(rings.get(i + 1));
        }
        return FACTORY.createPolygon(shell, holes);
    }

    private LinearRing ring(Object coordinates) throws IOException {
        Coordinate[] positions = positions(coordinates, true);
        if (positions.length > 0 && positions.length < 3) {
            throw malformed("a ring needs three positions");
        }
        return FACTORY.createLinearRing(positions);
    }

    private Coordinate[] positions(Object coordinates, boolean closed) throws IOException {
        List<Coordinate> positions = new ArrayList<>();
        for (Object position : list(coordinates)) {
            positions.add(position(position));
        }
        if (closed && !positions.isEmpty() && !positions.get(0).equals2D(positions.get(positions.size() - 1))) {
            positions.add(positions.get(0).copy());
        }
        return positions.toArray(new Coordinate[0]);
    }

    private Coordinate position(Object coordinates) throws IOException {
        if (coordinates instanceof Coordinate position) {
            return position;
        }
        throw malformed("`coordinates` are nested too deeply for the geometry's type");
    }

    private List<?> list(Object coordinates) throws IOException {
        if (coordinates instanceof List<?> list) {
            return list;
        }
        throw malformed("`coordinates` are not nested deeply enough for the geometry's type");
    }

    private JsonParseException malformed(String message) {
        return new JsonParseException(json, message);
    }
}
