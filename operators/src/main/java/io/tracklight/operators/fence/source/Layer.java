package io.tracklight.operators.fence.source;

import io.tracklight.operators.crs.Crs;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.Polygonal;
import org.locationtech.jts.geom.util.PolygonExtracter;

/** One dataset as a reader finds it: its polygons in the file's CRS, with only the attributes that the node reads. */
final class Layer {
    /**
     * A record that can be a fence.
     *
     * @param number from 1, counting every record of the file
     * @param ownId the ID that the format gives a feature apart from its attributes
     */
    record Feature(
            long number,
            Geometry shape,
            @Nullable Object[] values,
            @Nullable Object ownId) {
        @Nullable
        Object value(int column) {
            return column >= 0 && column < values.length ? values[column] : null;
        }
    }

    private static final Object[] NO_VALUES = {};

    private final String name;
    private final List<String> wanted;
    private final boolean takesPointsAndLines;
    private final Map<String, Integer> columns = new LinkedHashMap<>();
    private final List<Feature> features = new ArrayList<>();
    private @Nullable Object[] values = NO_VALUES;
    private int width;
    private int pointsAndLines;
    private @Nullable Crs crs;
    private @Nullable String unknownCrs;

    Layer(String name, List<String> wanted, boolean takesPointsAndLines) {
        this.takesPointsAndLines = takesPointsAndLines;
        this.name = name;
        this.wanted = wanted;
    }

    /** Notes that the attribute exists, and tells where {@link #set} keeps it: -1 if the node does not read it. */
    int attribute(String attribute) {
        Integer column = columns.get(attribute);
        if (column == null) {
            column = wanted.stream().anyMatch(attribute::equalsIgnoreCase) ? width++ : -1;
            columns.put(attribute, column);
        }
        return column;
    }

    /** Gives the next record a value: a String, Long, Double or Boolean. */
    void set(int column, @Nullable Object value) {
        if (column >= 0) {
            if (column >= values.length) {
                values = Arrays.copyOf(values, width);
            }
            values[column] = value;
        }
    }

    /** A number as an attribute's value. A whole one keeps every digit, as text if it is too long for a Long. */
    static Object number(BigDecimal number) {
        BigDecimal plain = number.stripTrailingZeros();
        if (plain.scale() > 0 || plain.scale() < -40) {
            return plain.doubleValue();
        }
        return plain.toBigInteger().bitLength() < Long.SIZE ? (Object) plain.longValue() : plain.toPlainString();
    }

    /** Ends a record, which is kept if it has polygons, or if points and lines get a radius. */
    void add(long number, @Nullable Geometry geometry, @Nullable Object ownId) {
        if (geometry != null && !geometry.isEmpty()) {
            Geometry shape = takesPointsAndLines ? geometry : polygonsOf(geometry);
            if (shape.isEmpty()) {
                pointsAndLines++;
            } else {
                features.add(new Feature(number, PackedShapes.pack(shape), values, ownId));
            }
        }
        values = NO_VALUES;
    }

    /** Ends a record whose shape is not made of polygons, and cannot be read. */
    void addPointOrLine() {
        pointsAndLines++;
        values = NO_VALUES;
    }

    static Geometry polygonsOf(Geometry geometry) {
        return geometry instanceof Polygonal
                ? geometry
                : geometry.getFactory().buildGeometry(PolygonExtracter.getPolygons(geometry));
    }

    void declare(Crs declared) {
        crs = declared;
    }

    /** The file has a CRS that cannot be identified, such as "a user-defined CRS". */
    void declareUnknown(String description) {
        unknownCrs = description;
    }

    String name() {
        return name;
    }

    Collection<String> attributes() {
        return columns.keySet();
    }

    List<Feature> features() {
        return features;
    }

    int pointsAndLines() {
        return pointsAndLines;
    }

    @Nullable
    Crs crs() {
        return crs;
    }

    @Nullable
    String unknownCrs() {
        return unknownCrs;
    }
}
