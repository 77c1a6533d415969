package io.tracklight.operators.fence.source;

import static io.tracklight.operators.fence.source.Antimeridian.TOLERANCE;
import static io.tracklight.operators.fence.source.SourceKeys.EPSG;

import io.tracklight.node.Unplannable;
import io.tracklight.operators.crs.Crs;
import io.tracklight.operators.crs.CrsException;
import io.tracklight.operators.crs.Reprojection;
import java.math.BigDecimal;
import java.math.MathContext;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.CoordinateFilter;
import org.locationtech.jts.geom.Envelope;

/** A layer's CRS, once its coordinates are seen to fit it, and the way from there to the stream's. */
record LayerCrs(boolean isGeographic, Reprojection toStream) {
    /** More than any map of the earth needs, in feet too. */
    private static final double MAX_COORDINATE = 1e10;

    private static final String SET_EPSG = "set `epsg` beside `server` to the EPSG code of the file's coordinates";

    static LayerCrs of(Layer layer, FenceFile file, Crs stream) {
        Envelope box = extent(layer, file);
        Crs crs = file.find(EPSG).map(Crs::ofEpsg).orElseGet(() -> declared(layer, file, box));
        try {
            boolean geographic = crs.isGeographic();
            if (geographic && !canBeDegrees(box)) {
                throw notDegrees(file, "is read as " + crs, box);
            } else if (!geographic && canBeDegrees(box)) {
                throw file.context()
                        .refuse(
                                file.span(EPSG),
                                "`" + file.name() + "` is read as " + crs + ", which is projected, but its coordinates"
                                        + " look like degrees: " + describe(box),
                                "set `\"epsg\": 4326` beside `server` if they are longitude and latitude");
            }
            Reprojection toStream = Reprojection.between(crs, stream, box);
            if (toStream.isRough()) {
                file.warn(
                        "the best datum shift at hand from " + crs + " to " + stream
                                + (Double.isFinite(toStream.accuracy())
                                        ? " may be off by " + brief(toStream.accuracy()) + " m"
                                        : " has no known accuracy in this area"),
                        "where that matters, convert `" + file.name() + "` to " + stream
                                + " with a GIS that has the local grid");
            }
            return new LayerCrs(geographic, toStream);
        } catch (CrsException e) {
            throw file.context().refuse(file.span(EPSG), "`" + file.name() + "`: " + e.getMessage(), SET_EPSG);
        }
    }

    private static Crs declared(Layer layer, FenceFile file, Envelope box) {
        Crs crs = layer.crs();
        if (crs != null) {
            return crs;
        } else if (layer.unknownCrs() != null) {
            throw file.refuse("`" + file.name() + "` has " + layer.unknownCrs(), SET_EPSG);
        } else if (!canBeDegrees(box)) {
            throw notDegrees(file, "names no CRS", box);
        }
        file.warn("`" + file.name() + "` names no CRS, and is read as longitude and latitude in EPSG:4326", SET_EPSG);
        return Crs.WGS84;
    }

    private static Envelope extent(Layer layer, FenceFile file) {
        Envelope box = new Envelope();
        for (Layer.Feature feature : layer.features()) {
            feature.shape().apply((CoordinateFilter) vertex -> {
                if (!(Math.abs(vertex.x) < MAX_COORDINATE && Math.abs(vertex.y) < MAX_COORDINATE)) {
                    throw file.refuse(
                            "record " + feature.number() + " of `" + file.name() + "` has a vertex at (" + vertex.x
                                    + ", " + vertex.y + "), which is on no map",
                            FenceFileException.DAMAGED);
                }
                box.expandToInclude(vertex);
            });
        }
        return box;
    }

    /** Longitudes may run from 0° to 360°. */
    private static boolean canBeDegrees(Envelope box) {
        return new Envelope(-360 - TOLERANCE, 360 + TOLERANCE, -90 - TOLERANCE, 90 + TOLERANCE).covers(box);
    }

    private static Unplannable notDegrees(FenceFile file, String reading, Envelope box) {
        boolean swapped = canBeDegrees(new Envelope(box.getMinY(), box.getMaxY(), box.getMinX(), box.getMaxX()));
        return file.context()
                .refuse(
                        file.span(EPSG),
                        "`" + file.name() + "` " + reading + ", and its coordinates cannot be longitude and latitude: "
                                + describe(box),
                        swapped ? "x and y look swapped: the file must give longitude first" : SET_EPSG);
    }

    private static String describe(Envelope box) {
        return "x runs from " + brief(box.getMinX()) + " to " + brief(box.getMaxX()) + " and y from "
                + brief(box.getMinY()) + " to " + brief(box.getMaxY());
    }

    static String describe(Coordinate position) {
        return "(" + brief(position.x) + ", " + brief(position.y) + ")";
    }

    private static String brief(double number) {
        return new BigDecimal(number, new MathContext(8)).stripTrailingZeros().toPlainString();
    }
}
