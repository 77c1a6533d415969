package io.tracklight.operators.fence.source;

import io.tracklight.model.Text;
import io.tracklight.operators.crs.Crs;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.operation.overlayng.OverlayNGRobust;

/** Gathers the features of layers into fences: one for each ID. */
final class FenceCollector {
    private static final String POINTS_AND_LINES =
            "`radius` or `radiusAttribute` makes circles and corridors of points and"
                    + " lines, except in UDB files and a shapefile's multipoints; or close the lines in a GIS";

    /** Enough to share among threads, and few enough to stay in the cache. */
    private static final int SHAPED_AT_ONCE = 8192;

    private final Text id;
    private final @Nullable Text name;
    private final List<Text> attributes;
    private final Crs stream;
    private final @Nullable Text radius;
    private final List<Fence> parts = new ArrayList<>();
    private boolean idsAreRecordNumbers;

    FenceCollector(Text id, @Nullable Text name, List<Text> attributes, @Nullable Text radius, Crs stream) {
        this.radius = radius;
        this.id = id;
        this.name = name;
        this.attributes = attributes;
        this.stream = stream;
    }

    /** The attributes that readers must keep. */
    List<String> wanted() {
        List<String> wanted = new ArrayList<>(List.of(id.value()));
        if (name != null) {
            wanted.add(name.value());
        }
        if (radius != null) {
            wanted.add(radius.value());
        }
        attributes.forEach(attribute -> wanted.add(attribute.value()));
        return wanted;
    }

    void add(Layer layer, FenceFile file, String idPrefix) {
        if (!hasPolygons(layer, file)) {
            return;
        }
        int errors = file.context().diagnostics().errorCount();
        Attribute ids = Attribute.of(id, layer, file);
        Attribute names = name == null ? null : Attribute.of(name, layer, file);
        Attribute radii = radius == null ? null : Attribute.of(radius, layer, file);
        List<Attribute> kept = attributes.stream()
                .map(attribute -> Attribute.of(attribute, layer, file))
                .toList();
        Shaper shaper = new Shaper(layer, file, stream);
        if (file.context().diagnostics().errorCount() > errors) {
            return;
        }
        idsAreRecordNumbers |= ids.isRecordNumber();
        double usualRadius = file.find(FenceLoader.RADIUS).orElse(Double.NaN);
        List<Shaper.Draft> drafts = new ArrayList<>();
        for (Layer.Feature feature : layer.features()) {
            String fenceId = ids.text(feature);
            if (fenceId == null || fenceId.isEmpty()) {
                throw file.context()
                        .refuse(
                                id.span(),
                                "record " + feature.number() + " of " + file.describe(layer) + " has no `" + id + "`",
                                "fill it in, or take an attribute that every fence has, such as `SmID`");
            }
            Fence drawn = new Fence(
                    idPrefix.isEmpty() ? fenceId : idPrefix + fenceId,
                    names == null ? null : names.text(feature),
                    feature.shape(),
                    values(kept, feature));
            drafts.add(shaper.draft(drawn, radii == null ? usualRadius : radius(radii.text(feature), usualRadius)));
            if (drafts.size() == SHAPED_AT_ONCE) {
                keep(drafts, shaper);
            }
        }
        keep(drafts, shaper);
        shaper.finish();
    }

    private void keep(List<Shaper.Draft> drafts, Shaper shaper) {
        shaper.shape(drafts).stream().filter(fence -> !fence.shape().isEmpty()).forEach(parts::add);
        drafts.clear();
    }

    /** The feature's own, else the node's. One that is no number comes out as a radius that no fence may have. */
    private static double radius(@Nullable String own, double usual) {
        if (own == null || own.isBlank()) {
            return usual;
        }
        try {
            return new BigDecimal(own.strip()).doubleValue();
        } catch (NumberFormatException e) {
            return 0;
        }
    }

    private static boolean hasPolygons(Layer layer, FenceFile file) {
        int others = layer.pointsAndLines();
        if (layer.features().isEmpty() && others > 0) {
            throw file.refuse(file.describe(layer) + " holds only points or lines", POINTS_AND_LINES);
        } else if (layer.features().isEmpty()) {
            file.warn(file.describe(layer) + " holds no fences", "no position can be inside it; check the export");
        } else if (others > 0) {
            file.warn(
                    file.describe(layer) + " has " + others + (others == 1 ? " record that is" : " records that are")
                            + " left out, as only polygons are fences",
                    POINTS_AND_LINES);
        }
        return !layer.features().isEmpty();
    }

    private static Map<String, Object> values(List<Attribute> kept, Layer.Feature feature) {
        if (kept.isEmpty()) {
            return Map.of();
        }
        Map<String, Object> values = new HashMap<>();
        for (Attribute attribute : kept) {
            Object value = attribute.value(feature);
            if (value != null) {
                values.put(attribute.name().value(), value);
            }
        }
        return Map.copyOf(values);
    }

    /** Features that share an ID become their union, with the name and attributes of the first. */
    FenceSet finish() {
        parts.sort(Comparator.comparing(Fence::id));
        List<Fence> fences = new ArrayList<>(parts.size());
        int from = 0;
        while (from < parts.size()) {
            Fence first = parts.get(from);
            int to = from + 1;
            while (to < parts.size() && parts.get(to).id().equals(first.id())) {
                to++;
            }
            fences.add(to == from + 1 ? first : union(parts.subList(from, to)));
            from = to;
        }
        return new FenceSet(fences, idsAreRecordNumbers);
    }

    private static Fence union(List<Fence> same) {
        Fence first = same.get(0);
        Geometry shape = OverlayNGRobust.union(same.stream().map(Fence::shape).toList());
        return new Fence(first.id(), first.name(), shape, first.attributes());
    }
}
