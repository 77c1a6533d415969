package io.tracklight.operators.fence.source;

import io.tracklight.operators.crs.Crs;
import io.tracklight.operators.crs.CrsException;
import io.tracklight.operators.crs.Ground;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.UnaryOperator;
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

    /**
     * A fence whose polygons are ready to be checked.
     *
     * @param rest makes the fence's shape of them, once they are valid
     */
    record Draft(Fence fence, Geometry polygons, UnaryOperator<Geometry> rest) {}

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
     * Takes a fence as it is drawn, and may change its vertices.
     *
     * @param radius in metres, around its points and lines; NaN for none
     */
    Draft draft(Fence fence, double radius) {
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
        if (polygons.isEmpty()) {
            return new Draft(fence, polygons, none -> union(pieces));
        }
        Draft region = region(polygons, fence);
        return new Draft(fence, region.polygons, valid -> {
            pieces.add(region.rest.apply(valid));
            return union(pieces);
        });
    }

    /** The fences with their final shapes, of which one with no area is empty. The dear part runs on every core. */
    List<Fence> shape(List<Draft> drafts) {
        @Nullable TopologyValidationError[] faults = new TopologyValidationError[drafts.size()];
        Arrays.parallelSetAll(
                faults, i -> new IsValidOp(PackedShapes.unpack(drafts.get(i).polygons)).getValidationError());
        List<Fence> shaped = new ArrayList<>(faults.length);
        for (int i = 0; i < faults.length; i++) {
            Draft draft = drafts.get(i);
            Fence fence = draft.fence;
            TopologyValidationError fault = faults[i];
            Geometry valid = fault == null ? draft.polygons : repair(draft.polygons, fault, fence);
            shaped.add(new Fence(fence.id(), fence.name(), draft.rest.apply(valid), fence.attributes()));
        }
        return shaped;
    }

    private static Geometry union(List<Geometry> pieces) {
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

    private Draft region(Geometry drawn, Fence fence) {
        if (crs.isGeographic() && !streamIsGeographic) {
            // The antimeridian is settled while there are degrees. Projecting can then make close edges cross.
            return new Draft(fence, unwrapped(drawn, fence), valid -> {
                Geometry projected = project(Antimeridian.wrap(valid), fence);
                return projected.isValid() ? projected : GeometryFixer.fix(projected);
            });
        }
        Geometry moved = project(drawn, fence);
        return streamIsGeographic
                ? new Draft(fence, unwrapped(moved, fence), Antimeridian::wrap)
                : new Draft(fence, moved, UnaryOperator.identity());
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

    private Geometry unwrapped(Geometry shape, Fence fence) {
        Optional<LineSegment> edge = Antimeridian.longEdge(shape);
        boolean unwrap = edge.isPresent() && reading(edge.get(), fence) == Antimeridian.SHORT;
        return unwrap ? Antimeridian.unwrap(shape) : shape;
    }

    private Antimeridian reading(LineSegment edge, Fence fence) {
        return file.find(SourceKeys.ANTIMERIDIAN)
                .orElseThrow(() -> file.refuse(
                        label(fence) + " has an edge that spans more than 180°, from " + LayerCrs.describe(edge.p0)
                                + " to " + LayerCrs.describe(edge.p1),
                        "beside `server`, set `\"antimeridian\": \"short\"` if it crosses the antimeridian, or"
                                + " `\"planar\"` if it goes the long way round"));
    }

    private Geometry repair(Geometry shape, TopologyValidationError fault, Fence fence) {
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
