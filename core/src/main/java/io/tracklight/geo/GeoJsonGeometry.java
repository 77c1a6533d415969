package io.tracklight.geo;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.tracklight.data.Bytes;
import io.tracklight.text.Numbers;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.algorithm.Orientation;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.CoordinateSequence;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.GeometryFactory;
import org.locationtech.jts.geom.LineString;
import org.locationtech.jts.geom.LinearRing;
import org.locationtech.jts.geom.Point;
import org.locationtech.jts.geom.Polygon;

/** GeoJSON geometry objects to and from JTS, in two dimensions. Reading drops Z and M, and closes open rings. */
public final class GeoJsonGeometry {
    private static final GeometryFactory FACTORY = new GeometryFactory();

    private GeoJsonGeometry() {}

    /**
     * Reads the value that starts at the parser's current token, and leaves the parser on its last token.
     *
     * @return null for JSON's null
     * @throws JsonParseException if it is no geometry; {@code getOriginalMessage()} gives the cause
     */
    public static @Nullable Geometry read(JsonParser parser) throws IOException {
        if (parser.currentToken() == JsonToken.VALUE_NULL) {
            return null;
        }
        if (parser.currentToken() != JsonToken.START_OBJECT) {
            throw new JsonParseException(parser, "a geometry must be an object");
        }
        String type = "";
        Object coordinates = null;
        List<Geometry> members = new ArrayList<>();
        for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
            JsonToken value = parser.nextToken();
            if (name.equals("type") && value == JsonToken.VALUE_STRING) {
                type = parser.getText();
            } else if (name.equals("coordinates") && value == JsonToken.START_ARRAY) {
                coordinates = readCoordinates(parser);
            } else if (name.equals("geometries") && value == JsonToken.START_ARRAY) {
                while (parser.nextToken() != JsonToken.END_ARRAY) {
                    Geometry member = read(parser);
                    if (member != null) {
                        members.add(member);
                    }
                }
            } else {
                parser.skipChildren();
            }
        }
        try {
            return type.equalsIgnoreCase(Geometry.TYPENAME_GEOMETRYCOLLECTION)
                    ? FACTORY.createGeometryCollection(members.toArray(Geometry[]::new))
                    : build(type, coordinates);
        } catch (IllegalArgumentException e) {
            throw new JsonParseException(parser, e.getMessage(), e);
        }
    }

    /** A Coordinate, or a list of what this returns; the {@code type} that tells the depth may come later. */
    private static Object readCoordinates(JsonParser parser) throws IOException {
        JsonToken token = parser.nextToken();
        if (token == JsonToken.START_ARRAY || token == JsonToken.END_ARRAY) {
            List<Object> items = new ArrayList<>();
            for (; token == JsonToken.START_ARRAY; token = parser.nextToken()) {
                items.add(readCoordinates(parser));
            }
            if (token != JsonToken.END_ARRAY) {
                throw new JsonParseException(parser, "`coordinates` mixes arrays with other values");
            }
            return items;
        }
        double x = ordinate(parser);
        parser.nextToken();
        double y = ordinate(parser);
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            parser.skipChildren();
        }
        return new Coordinate(x, y);
    }

    private static double ordinate(JsonParser parser) throws IOException {
        double value = parser.currentToken().isNumeric() ? parser.getDoubleValue() : Double.NaN;
        if (parser.currentToken() == JsonToken.VALUE_STRING) {
            byte[] text = parser.getText().getBytes(US_ASCII);
            value = Numbers.parseDouble(text, 0, text.length);
        }
        if (!Double.isFinite(value)) {
            throw new JsonParseException(parser, "a position needs two finite numbers");
        }
        return value;
    }

    private static Geometry build(String type, @Nullable Object coordinates) {
        if (type.isEmpty() || coordinates == null) {
            throw new IllegalArgumentException("a geometry needs `type` and `coordinates`");
        }
        return switch (type.toLowerCase(Locale.ROOT)) {
            case "point" -> point(coordinates);
            case "linestring" -> line(coordinates);
            case "polygon" -> polygon(coordinates);
            case "multipoint" ->
                FACTORY.createMultiPoint(
                        items(coordinates).stream().map(GeoJsonGeometry::point).toArray(Point[]::new));
            case "multilinestring" ->
                FACTORY.createMultiLineString(
                        items(coordinates).stream().map(GeoJsonGeometry::line).toArray(LineString[]::new));
            case "multipolygon" ->
                FACTORY.createMultiPolygon(items(coordinates).stream()
                        .map(GeoJsonGeometry::polygon)
                        .toArray(Polygon[]::new));
            default -> throw new IllegalArgumentException("unknown geometry type `" + type + "`");
        };
    }

    private static Point point(Object coordinates) {
        return coordinates.equals(List.of()) ? FACTORY.createPoint() : FACTORY.createPoint(position(coordinates));
    }

    private static LineString line(Object coordinates) {
        List<Coordinate> positions = positions(coordinates);
        if (positions.size() == 1) {
            throw new IllegalArgumentException("a line needs two positions");
        }
        return FACTORY.createLineString(positions.toArray(Coordinate[]::new));
    }

    private static Polygon polygon(Object coordinates) {
        List<LinearRing> rings =
                items(coordinates).stream().map(GeoJsonGeometry::ring).toList();
        return rings.isEmpty()
                ? FACTORY.createPolygon()
                : FACTORY.createPolygon(
                        rings.get(0), rings.subList(1, rings.size()).toArray(LinearRing[]::new));
    }

    /** One with too few positions becomes a ring with no area, which is for the caller to repair or refuse. */
    private static LinearRing ring(Object coordinates) {
        List<Coordinate> ring = positions(coordinates);
        while (!ring.isEmpty() && (ring.size() < 4 || !ring.get(0).equals2D(ring.get(ring.size() - 1)))) {
            ring.add(ring.get(0).copy());
        }
        return FACTORY.createLinearRing(ring.toArray(Coordinate[]::new));
    }

    private static List<Coordinate> positions(Object coordinates) {
        List<Coordinate> positions = new ArrayList<>(items(coordinates).size());
        for (Object item : items(coordinates)) {
            positions.add(position(item));
        }
        return positions;
    }

    private static Coordinate position(Object coordinates) {
        if (coordinates instanceof Coordinate position) {
            return position;
        }
        throw new IllegalArgumentException("`coordinates` is nested too deeply for the geometry's `type`");
    }

    private static List<?> items(Object coordinates) {
        if (coordinates instanceof List<?> items) {
            return items;
        }
        throw new IllegalArgumentException("`coordinates` is not nested deeply enough for the geometry's `type`");
    }

    /** Writes a geometry object, with outer rings counter-clockwise and holes clockwise as RFC 7946 asks. */
    public static void write(Geometry geometry, Bytes out) {
        String type = geometry instanceof LinearRing ? Geometry.TYPENAME_LINESTRING : geometry.getGeometryType();
        boolean isCollection = type.equals(Geometry.TYPENAME_GEOMETRYCOLLECTION);
        out.append(("{\"type\":\"" + type + (isCollection ? "\",\"geometries\":" : "\",\"coordinates\":"))
                .getBytes(US_ASCII));
        writeContent(geometry, isCollection, out);
        out.append((byte) '}');
    }

    private static void writeContent(Geometry geometry, boolean isCollection, Bytes out) {
        if (geometry instanceof Point point && !point.isEmpty()) {
            writePosition(point.getCoordinateSequence(), 0, out);
        } else if (geometry instanceof LineString line) {
            writePositions(line.getCoordinateSequence(), false, out);
        } else {
            out.append((byte) '[');
            if (geometry instanceof Polygon polygon) {
                writeRings(polygon, out);
            } else if (!(geometry instanceof Point)) {
                for (int i = 0; i < geometry.getNumGeometries(); i++) {
                    separate(i, out);
                    if (isCollection) {
                        write(geometry.getGeometryN(i), out);
                    } else {
                        writeContent(geometry.getGeometryN(i), false, out);
                    }
                }
            }
            out.append((byte) ']');
        }
    }

    private static void writeRings(Polygon polygon, Bytes out) {
        for (int i = 0; !polygon.isEmpty() && i <= polygon.getNumInteriorRing(); i++) {
            LinearRing ring = i == 0 ? polygon.getExteriorRing() : polygon.getInteriorRingN(i - 1);
            separate(i, out);
            writePositions(
                    ring.getCoordinateSequence(), Orientation.isCCW(ring.getCoordinateSequence()) != (i == 0), out);
        }
    }

    private static void writePositions(CoordinateSequence positions, boolean reversed, Bytes out) {
        out.append((byte) '[');
        for (int i = 0; i < positions.size(); i++) {
            separate(i, out);
            writePosition(positions, reversed ? positions.size() - 1 - i : i, out);
        }
        out.append((byte) ']');
    }

    private static void writePosition(CoordinateSequence positions, int index, Bytes out) {
        out.append((byte) '[');
        Numbers.append(positions.getX(index), out);
        out.append((byte) ',');
        Numbers.append(positions.getY(index), out);
        out.append((byte) ']');
    }

    private static void separate(int index, Bytes out) {
        if (index > 0) {
            out.append((byte) ',');
        }
    }
}
