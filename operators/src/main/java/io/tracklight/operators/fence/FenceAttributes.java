package io.tracklight.operators.fence;

import io.tracklight.data.Column;
import io.tracklight.data.ColumnBuilder;
import io.tracklight.data.FieldType;
import io.tracklight.model.Key;
import io.tracklight.model.Settings;
import io.tracklight.model.Spelling;
import io.tracklight.model.Text;
import io.tracklight.model.ValueType;
import io.tracklight.node.PlanContext;
import io.tracklight.operators.fence.source.Fence;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The attributes of fences that a node uses. The model gives their types, since fences can change while it runs. */
record FenceAttributes(List<Declared> all) {
    /**
     * One attribute.
     *
     * @param fieldName empty if it is not copied to the records
     */
    record Declared(Text name, Text fieldName, FieldType type) {}

    private static final Key<Text> ATTRIBUTE =
            Key.required("attribute", ValueType.NAME, "The attribute's name, in any case.");
    private static final Key<Text> FIELD_NAME = Key.optional(
            "fieldName",
            ValueType.NAME,
            "The field that it is copied to. Default: its own name. An empty name leaves it out.");
    private static final Key<FieldType> TYPE =
            Key.withDefault("nType", ValueType.FIELD_TYPE, "\"TEXT\"", "`TEXT`, `BOOLEAN`, or a type of number.");

    static final Key<List<Settings>> KEY = Key.optional(
            "fenceAttributes",
            ValueType.listOf(ValueType.object(ATTRIBUTE, FIELD_NAME, TYPE)),
            "Attributes of the fences, for `fenceCondition` to use and for `GeoTaggerMapper` to append to its records.");

    /** Reports what is wrong with the key, and carries on. */
    static FenceAttributes of(Settings settings, PlanContext context) {
        List<Declared> all = new ArrayList<>();
        for (Settings item : settings.find(KEY).orElse(List.of())) {
            FieldType type = item.get(TYPE);
            if (type != FieldType.TEXT && type != FieldType.BOOLEAN && !type.isNumber()) {
                context.diagnostics()
                        .error(
                                item.span(TYPE),
                                "an attribute cannot be " + type,
                                "take `TEXT`, `BOOLEAN` or a type of number");
                type = FieldType.TEXT;
            }
            all.add(new Declared(item.get(ATTRIBUTE), item.find(FIELD_NAME).orElse(item.get(ATTRIBUTE)), type));
        }
        return new FenceAttributes(List.copyOf(all));
    }

    List<Text> names() {
        return all.stream().map(Declared::name).toList();
    }

    /** Says which value does not fit its type, if any. */
    Optional<String> misfit(List<Fence> fences) {
        for (Declared attribute : all) {
            for (Fence fence : fences) {
                Object value = fence.attributes().get(attribute.name().value());
                if (value != null && !value.toString().isBlank() && convert(value, attribute.type()) == null) {
                    return Optional.of("`" + attribute.name() + "` of the fence " + Spelling.quote(fence.id()) + " is "
                            + Spelling.quote(value.toString()) + ", which is not " + attribute.type());
                }
            }
        }
        return Optional.empty();
    }

    /** A row for each fence, and then a null. */
    Column column(int attribute, List<FenceCatalog.Label> fences) {
        Declared declared = all.get(attribute);
        ColumnBuilder values = ColumnBuilder.of(declared.type(), fences.size() + 1);
        for (int fence = 0; fence < fences.size(); fence++) {
            Object value = fences.get(fence).attributes().get(declared.name().value());
            values.setValue(fence, value == null ? null : convert(value, declared.type()));
        }
        values.setNull(fences.size());
        return values.build(fences.size() + 1);
    }

    /** Null where the value does not fit. */
    private static @Nullable Object convert(Object value, FieldType type) {
        String text = Fence.text(value);
        if (type == FieldType.TEXT) {
            return text;
        } else if (type == FieldType.BOOLEAN) {
            return switch (text.strip().toLowerCase(Locale.ROOT)) {
                case "true", "1" -> true;
                case "false", "0" -> false;
                default -> null;
            };
        }
        try {
            BigDecimal number = new BigDecimal(text.strip());
            if (type.isInteger()) {
                return type.holds(number.longValueExact()) ? number.longValueExact() : null;
            }
            return Double.isFinite(number.doubleValue()) ? number.doubleValue() : null;
        } catch (NumberFormatException | ArithmeticException e) {
            return null;
        }
    }
}
