package io.tracklight.operators.fence.source;

import org.locationtech.jts.geom.CoordinateSequence;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.impl.PackedCoordinateSequence;
import org.locationtech.jts.geom.util.GeometryEditor;

/** Keeps each ring in one array. An object for each vertex takes twice the memory, and most of the collector's time. */
final class PackedShapes {
    private static final GeometryEditor.CoordinateSequenceOperation PACK =
            new GeometryEditor.CoordinateSequenceOperation() {
                @Override
                public CoordinateSequence edit(CoordinateSequence vertices, Geometry owner) {
                    double[] packed = new double[2 * vertices.size()];
                    for (int i = 0; i < vertices.size(); i++) {
                        packed[2 * i] = vertices.getX(i);
                        packed[2 * i + 1] = vertices.getY(i);
                    }
                    return new PackedCoordinateSequence.Double(packed, 2, 0);
                }
            };

    private PackedShapes() {}

    static Geometry pack(Geometry shape) {
        return new GeometryEditor().edit(shape, PACK);
    }

    /** A copy for an algorithm that asks for the vertices as objects, which the packed shape would then hold on to. */
    static Geometry unpack(Geometry shape) {
        return shape.getFactory().createGeometry(shape);
    }
}
