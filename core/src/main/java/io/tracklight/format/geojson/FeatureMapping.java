package io.tracklight.format.geojson;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.tracklight.data.FeatureType;
import io.tracklight.data.FieldType;
import io.tracklight.data.Role;
import io.tracklight.format.Layout;
import io.tracklight.format.Problem;
import io.tracklight.format.Values;
import io.tracklight.format.json.JsonScanner;
import io.tracklight.format.json.RecordMapping;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the fields from a Feature's properties, and the position from its geometry. A bare geometry is a Feature too. */
final class FeatureMapping implements RecordMapping {
    private static final byte[] POINT = "\"Point\"".getBytes(US_ASCII);
    private static final byte[] FEATURE = "\"Feature\"".getBytes(US_ASCII);
    private static final int NONE = -1;

    /** The slots of a geometry object, which is the record itself or its {@code geometry}. */
    private record Shape(int whole, int type, int coordinates, int x, int y) {
        static Shape at(String prefix, int whole, JsonScanner scanner) {
            return new Shape(
                    whole,
                    scanner.slot(prefix + "type"),
                    scanner.slot(prefix + "coordinates"),
                    scanner.slot(prefix + "coordinates.0"),
                    scanner.slot(prefix + "coordinates.1"));
        }
    }

    private final JsonScanner scanner;
    private final Shape inner;
    private final Shape bare;
    private final int geometries;
    private final int properties;
    private final boolean wantsPoint;

    /** For each field: its property, and where it is when that is missing, in a Feature and in a bare geometry. */
    private final int[] propertySlots;

    private final int[] featureSlots;
    private final int[] bareSlots;

    FeatureMapping(Layout layout, int xColumn, int yColumn, JsonScanner scanner) {
        this.scanner = scanner;
        inner = Shape.at("geometry.", scanner.slot("geometry"), scanner);
        bare = Shape.at("", scanner.rootSlot(), scanner);
        geometries = scanner.slot("geometries");
        properties = scanner.slot("properties");
        wantsPoint = layout.schema().featureType() == FeatureType.POINT;
        List<Layout.Input> inputs = layout.inputs();
        propertySlots = new int[inputs.size()];
        featureSlots = new int[inputs.size()];
        bareSlots = new int[inputs.size()];
        for (int field = 0; field < inputs.size(); field++) {
            Layout.Input input = inputs.get(field);
            String source = input.source().value();
            int column = input.column();
            propertySlots[field] = input.field().hidden() ? NONE : scanner.slot("properties." + source);
            if (column == layout.schema().column(Role.OTHERS)) {
                propertySlots[field] = featureSlots[field] = bareSlots[field] = properties;
            } else if (source.startsWith("properties.") || source.startsWith("geometry.")) {
                featureSlots[field] = bareSlots[field] = scanner.slot(source);
            } else if (wantsPoint
                    && (column == xColumn || column == layout.schema().column(Role.X))) {
                featureSlots[field] = inner.x;
                bareSlots[field] = bare.x;
            } else if (wantsPoint
                    && (column == yColumn || column == layout.schema().column(Role.Y))) {
                featureSlots[field] = inner.y;
                bareSlots[field] = bare.y;
            } else if (source.equals("geometry") && input.field().type() == FieldType.GEOMETRY) {
                featureSlots[field] = inner.whole;
                bareSlots[field] = bare.whole;
            } else {
                featureSlots[field] =
                        bareSlots[field] = source.equals("id") ? scanner.slot("id") : propertySlots[field];
            }
        }
    }

    @Override
    public @Nullable Problem read(Values values, int row) {
        boolean isFeature = scanner.has(inner.whole) || scanner.has(properties) || scanner.is(bare.type, FEATURE);
        if (!isFeature && !scanner.has(bare.coordinates) && !scanner.has(geometries)) {
            return new Problem("the object is no GeoJSON Feature; plain JSON takes `JsonFormatter`", "");
        }
        Shape shape = isFeature ? inner : bare;
        if (wantsPoint && scanner.hasValue(shape.whole)) {
            if (!scanner.is(shape.type, POINT)) {
                return new Problem(
                        "the geometry does not fit the `featureType` POINT",
                        scanner.show(scanner.has(shape.type) ? shape.type : shape.whole));
            }
            if (!scanner.has(shape.coordinates) || scanner.has(shape.x) != scanner.has(shape.y)) {
                return new Problem("the point does not have two `coordinates`", scanner.show(shape.whole));
            }
        }
        int[] otherSlots = isFeature ? featureSlots : bareSlots;
        for (int field = 0; field < propertySlots.length; field++) {
            int property = propertySlots[field];
            int slot = property != NONE && scanner.hasValue(property) ? property : otherSlots[field];
            Problem problem = scanner.read(slot, values, field, row);
            if (problem != null) {
                return problem;
            }
        }
        return null;
    }
}
