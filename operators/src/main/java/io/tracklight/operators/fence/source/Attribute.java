package io.tracklight.operators.fence.source;

import io.tracklight.model.Spelling;
import io.tracklight.model.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * An attribute that the model names, as one layer has it.
 *
 * @param column -1 where the layer has no attribute of that name
 */
record Attribute(Text name, int column, boolean isRecordNumber, boolean takesOwnId) {
    static final String RECORD_NUMBER = "SmID";

    /** An unknown name is reported, and gives an attribute without values. */
    static Attribute of(Text name, Layer layer, FenceFile file) {
        Optional<String> found = FenceFile.match(name.value(), layer.attributes());
        boolean ownIds = layer.features().stream().anyMatch(feature -> feature.ownId() != null);
        Attribute attribute = new Attribute(
                name,
                found.map(layer::attribute).orElse(-1),
                found.isEmpty() && name.value().equalsIgnoreCase(RECORD_NUMBER),
                ownIds && name.value().equalsIgnoreCase("id"));
        if (found.isEmpty() && !attribute.isRecordNumber && !attribute.takesOwnId) {
            List<String> known = new ArrayList<>(layer.attributes());
            for (String implied : ownIds ? List.of("id", RECORD_NUMBER) : List.of(RECORD_NUMBER)) {
                if (FenceFile.match(implied, known).isEmpty()) {
                    known.add(implied);
                }
            }
            file.context()
                    .diagnostics()
                    .error(
                            name.span(),
                            file.describe(layer) + " has no attribute `" + name + "`",
                            Spelling.hint(name.value(), known, "attributes"));
        }
        return attribute;
    }

    @Nullable
    Object value(Layer.Feature feature) {
        if (isRecordNumber) {
            return feature.number();
        }
        Object value = feature.value(column);
        return value == null && takesOwnId ? feature.ownId() : value;
    }

    @Nullable
    String text(Layer.Feature feature) {
        Object value = value(feature);
        return value == null ? null : Fence.text(value);
    }
}
