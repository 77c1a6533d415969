package io.tracklight.geo;

import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.PrecisionModel;
import org.locationtech.jts.io.ParseException;
import org.locationtech.jts.io.WKTReader;
import org.locationtech.jts.io.WKTWriter;
import org.locationtech.jts.util.AssertionFailedException;

/** Geometries as well-known text. */
public final class Wkt {
    /** The reader recurses into collections. */
    private static final int DEEPEST = 64;

    /** The writer takes its number of decimals from this, and by default has too few to be exact. */
    private static final PrecisionModel EVERY_DIGIT = new PrecisionModel(1e300);

    private Wkt() {}

    /**
     * Reads a geometry, and closes open rings.
     *
     * @throws IllegalArgumentException with the cause
     */
    public static Geometry read(String text) {
        int depth = 0;
        for (int i = 0; i < text.length(); i++) {
            depth += text.charAt(i) == '(' ? 1 : text.charAt(i) == ')' ? -1 : 0;
            if (depth > DEEPEST) {
                throw new IllegalArgumentException("brackets are nested more than " + DEEPEST + " deep");
            }
        }
        WKTReader reader = new WKTReader();
        reader.setFixStructure(true);
        try {
            Geometry geometry = reader.read(text);
            for (Coordinate position : geometry.getCoordinates()) {
                if (!position.isValid()) {
                    throw new IllegalArgumentException("a position needs two finite numbers");
                }
            }
            return geometry;
        } catch (ParseException | AssertionFailedException e) {
            throw new IllegalArgumentException(e.getMessage(), e);
        }
    }

    /** In two dimensions, with every digit. */
    public static String write(Geometry geometry) {
        WKTWriter writer = new WKTWriter();
        writer.setPrecisionModel(EVERY_DIGIT);
        return writer.write(geometry);
    }
}
