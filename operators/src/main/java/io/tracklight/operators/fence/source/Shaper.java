package io.tracklight.operators.fence.source;

import io.tracklight.operators.crs.Crs;
import io.tracklight.operators.crs.CrsException;
import io.tracklight.operators.crs.Ground;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.LineSegment;
import org.locationtech.jts.geom.Polygonal;
import org.locationtech.jts.geom.util.GeometryFixer;
import org.locationtech.jts.operation.overlayng.OverlayNGRobust;
import org.locationtech.jts.operation.valid.IsValidOp;
import org.locationtech.jts.operation.valid.TopologyValidationError;

/** Turns the shapes of one layer into valid polygons in the stream's CRS. */
final class Shaper {
    private static final int MOST_WARNINGS = 10;

    private final FenceFile file;
    private final LayerCrs crs;
    private final boolean streamIsGeographic;
    private final Crs stream;
    private @Nullable Ground ground;
    private int repaired;

    Shaper(Layer layer, FenceFile file, Crs stream) {
        this.file = file;
        this.crs = LayerCrs.of(layer, file, stream);
        this.streamIsGeographic = stream.isGeographic();
        this.stream = stream;
    }

    /**
     * Takes a fence as it is drawn, and may change its vertices. The result is empty if it has no area.
     *
     * @param radius in metres, around its points and lines; NaN for none
     */
    Geometry shape(Fence fence, double radius) {
        Geometry drawn = fence.shape();
        if (drawn instanceof Polygonal) {
            return region(drawn, fence);
        } else if (!(radius > 0 && radius <= Halo.MAX_RADIUS)) {
            throw file.refuse(
                    label(fence) + " is a point or line, and has " + (Double.isNaN(radius) ? "no" : "a bad")
                            + " radius",
                    "give it a radius in metres, above 0 and up to " + (long) Halo.MAX_RADIUS);
        }
        Geometry polygons = Layer.polygonsOf(drawn).copy();
        List<Geometry> pieces = halo(project(drawn, fence), radius, fence);
        if (!polygons.isEmpty()) {
            pieces.add(region(polygons, fence));
        }
        return pieces.size() == 1 ? pieces.get(0) : Layer.polygonsOf(OverlayNGRobust.union(pieces));
    }

    private List<Geometry> halo(Geometry moved, double radius, Fence fence) {
        Optional<LineSegment> edge = streamIsGeographic ? Antimeridian.longEdge(moved) : Optional.empty();
        try {
            if (ground == null) {
                ground = Ground.of(stream);
            }
            return new Halo(ground, radius)
                    .around(moved, edge.isPresent() && reading(edge.get(), fence) == Antimeridian.SHORT);
        } catch (CrsException e) {
            throw file.refuse(
                    label(fence) + " cannot be drawn in the stream's CRS: " + e.getMessage(),
                    "check its radius, and `epsg` of the stream");
        }
    }

    private Geometry region(Geometry drawn, Fence fence) {
        if (crs.isGeographic() && !streamIsGeographic) {
            // The antimeridian is settled while there are degrees. Projecting can then make close edges cross.
            Geometry projected = project(inDegrees(drawn, fence), fence);
            return projected.isValid() ? projected : GeometryFixer.fix(projected);
        }
        Geometry moved = project(drawn, fence);
        return streamIsGeographic ? inDegrees(moved, fence) : repair(moved, fence);
    }

    /** Sums up the repairs that had no warning of their own. */
    void finish() {
        if (repaired > MOST_WARNINGS) {
            file.warn(
                    (repaired - MOST_WARNINGS) + " more invalid polygons of `" + file.name() + "` were repaired",
                    "check the file's geometry in a GIS");
        }
    }

    private Geometry project(Geometry shape, Fence fence) {
        try {
            crs.toStream().apply(shape);
            return shape;
        } catch (CrsException e) {
            throw file.refuse(
                    label(fence) + " cannot be taken to the stream's CRS: " + e.getMessage(),
                    "check `epsg` of the fences and of the stream, or remove the fence from the file");
        }
    }

    private Geometry inDegrees(Geometry shape, Fence fence) {
        Optional<LineSegment> edge = Antimeridian.longEdge(shape);
        boolean unwrap = edge.isPresent() && reading(edge.get(), fence) == Antimeridian.SHORT;
        return Antimeridian.wrap(repair(unwrap ? Antimeridian.unwrap(shape) : shape, fence));
    }

    private Antimeridian reading(LineSegment edge, Fence fence) {
        return file.find(SourceKeys.ANTIMERIDIAN)
                .orElseThrow(() -> file.refuse(
                        label(fence) + " has an edge that spans more than 180°, from " + LayerCrs.describe(edge.p0)
                                + " to " + LayerCrs.describe(edge.p1),
                        "beside `server`, set `\"antimeridian\": \"short\"` if it crosses the antimeridian, or"
                                + " `\"planar\"` if it goes the long way round"));
    }

    private Geometry repair(Geometry shape, Fence fence) {
        TopologyValidationError fault = new IsValidOp(shape).getValidationError();
        if (fault == null) {
            return shape;
        }
        Geometry fixed = GeometryFixer.fix(shape);
        if (++repaired <= MOST_WARNINGS) {
            file.warn(
                    label(fence) + " has an invalid polygon, which "
                            + (fixed.isEmpty() ? "has no area and is left out: " : "was repaired: ")
                            + fault.getMessage().toLowerCase(Locale.ROOT) + " at "
                            + LayerCrs.describe(fault.getCoordinate()),
                    "mend it in a GIS to be sure of what it covers");
        }
        return fixed;
    }

    private static String label(Fence fence) {
        String name = fence.name();
        return "the fence `" + fence.id() + "`" + (name == null || name.equals(fence.id()) ? "" : " (`" + name + "`)");
    }
}
