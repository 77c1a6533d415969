package io.tracklight.format;

import io.tracklight.data.FeatureType;
import io.tracklight.data.Field;
import io.tracklight.data.FieldType;
import io.tracklight.data.Role;
import io.tracklight.data.Schema;
import io.tracklight.data.TimeRules;
import io.tracklight.expression.Expression;
import io.tracklight.model.Key;
import io.tracklight.model.Settings;
import io.tracklight.model.Text;
import io.tracklight.node.Internal;
import io.tracklight.node.MessageDecoder;
import io.tracklight.node.PlanContext;
import io.tracklight.node.Unplannable;
import io.tracklight.text.Times;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A receiver's {@code metadata}, checked: its schema, which columns a decoder fills, and which are computed. */
@Internal
public final class Layout {
    /**
     * A column that a decoder fills.
     *
     * @param column its place in the schema
     * @param source as the model gives it, else the field's name
     */
    public record Input(int column, Field field, Text source, boolean sourceGiven) {}

    private final Settings metadata;
    private final PlanContext context;
    private final List<Input> inputs = new ArrayList<>();
    private final Map<Integer, Expression> computed = new HashMap<>();
    private final Map<Integer, String> attributes = new LinkedHashMap<>();
    private Schema schema;
    private int shapeColumn = -1;

    private Layout(Settings metadata, PlanContext context) {
        this.metadata = metadata;
        this.context = context;
        schema = new Schema(List.of(), Map.of(), FeatureType.TABULAR, metadata.get(Metadata.EPSG), timeRules());
        int errors = context.diagnostics().errorCount();
        Set<String> names = new HashSet<>();
        metadata.get(Metadata.FIELDS).forEach(info -> addField(info, names));
        if (context.diagnostics().errorCount() > errors) {
            throw new Unplannable();
        }
    }

    private void findIdAndTime() {
        int id = metadata.find(Metadata.ID_FIELD)
                .map(name -> schema.indexOf(name.value()))
                .orElse(-1);
        if (id >= 0) {
            schema = schema.withRole(Role.ID, id);
        }
        metadata.find(Metadata.TIME_FIELD).ifPresent(this::setEventTime);
    }

    /** For a format whose position, if any, is in the declared fields. */
    public static Layout ofFields(Settings metadata, PlanContext context) {
        Layout layout = new Layout(metadata, context);
        if (layout.inputs.isEmpty()) {
            throw context.refuse(
                    metadata.span(Metadata.FIELDS),
                    "no field is read from the input",
                    "list the fields in `metadata.fieldInfos`, each with a `source`");
        }
        layout.findIdAndTime();
        layout.placeByFields();
        return layout;
    }

    /** As {@link #ofFields}, for a format whose records name their members, so that they need no declaration. */
    public static Layout ofObjects(Settings metadata, PlanContext context) {
        if (!keepsOthers(metadata)) {
            return ofFields(metadata, context);
        }
        Layout layout = new Layout(metadata, context);
        boolean isPoint = metadata.find(Metadata.FEATURE_TYPE).orElse(null) == FeatureType.POINT;
        layout.withOthers(isPoint, layout::placeByFields);
        return layout;
    }

    /** For a format whose records carry a geometry beside their fields. It fills the hidden inputs from that. */
    public static Layout ofFeatures(Settings metadata, PlanContext context) {
        Layout layout = new Layout(metadata, context);
        if (keepsOthers(metadata)) {
            layout.withOthers(false, layout::placeByGeometry);
        } else {
            layout.findIdAndTime();
            layout.placeByGeometry();
        }
        return layout;
    }

    /** For a format whose record is one value, which goes into that field unless the model declares one of its type. */
    public static Layout ofOne(Field usual, Settings metadata, PlanContext context) {
        Layout layout = new Layout(metadata, context);
        if (layout.inputs.isEmpty()) {
            layout.addInput(usual, Text.of(usual.name()));
        }
        Input last = layout.inputs.get(layout.inputs.size() - 1);
        if (layout.inputs.size() > 1 || last.field().type() != usual.type()) {
            throw context.refuse(
                    last.source().span(),
                    "this format fills one field, of the `nType` " + usual.type(),
                    "compute the others with an `expression`");
        }
        layout.findIdAndTime();
        layout.placeByFields();
        return layout;
    }

    private static boolean keepsOthers(Settings metadata) {
        return metadata.find(Metadata.KEEP_OTHERS)
                .orElse(metadata.get(Metadata.FIELDS).isEmpty());
    }

    /** Undeclared members can have roles. A position or time is read beside its member, which passes through as it came. */
    private void withOthers(boolean coordinatesByDefault, Runnable place) {
        metadata.find(Metadata.ID_FIELD).ifPresent(name -> imply(name, FieldType.ANY));
        int firstHidden = schema.size();
        metadata.find(Metadata.TIME_FIELD).ifPresent(name -> imply(name, FieldType.DATETIME));
        for (Role axis : List.of(Role.X, Role.Y)) {
            metadata.find(keyOf(axis))
                    .or(() -> Optional.of(Text.of(axis == Role.X ? "x" : "y")).filter(name -> coordinatesByDefault))
                    .ifPresent(name -> imply(name, FieldType.DOUBLE));
        }
        findIdAndTime();
        place.run();
        for (int column = firstHidden; column < schema.size(); column++) {
            schema = schema.withField(column, schema.field(column).hide());
        }
        String name = "others";
        while (schema.indexOf(name) >= 0) {
            name = "_" + name;
        }
        int others = addInput(new Field(name, FieldType.STRUCT), Text.of(name));
        schema = schema.withRole(Role.OTHERS, others);
    }

    private void imply(Text name, FieldType type) {
        if (!name.value().isEmpty() && schema.indexOf(name.value()) < 0) {
            addInput(new Field(name.value(), type), name);
        }
    }

    private int addInput(Field field, Text source) {
        inputs.add(new Input(schema.size(), field, source, false));
        schema = schema.append(List.of(field));
        return schema.size() - 1;
    }

    public Schema schema() {
        return schema;
    }

    public List<Input> inputs() {
        return inputs;
    }

    /** The column of the field that is the point's X or Y by its name, or -1. */
    public int coordinate(Role axis) {
        return metadata.find(keyOf(axis))
                .map(name -> context.column(schema, name))
                .orElseGet(() -> schema.indexOf(axis == Role.X ? "x" : "y"));
    }

    /** The place in the schema of each column of an intake: the inputs, and then the attributes. */
    int[] decodedColumns() {
        return Stream.concat(inputs.stream().map(Input::column), attributes.keySet().stream())
                .mapToInt(Integer::intValue)
                .toArray();
    }

    /** Makes a decoder of the inputs fill the attributes' columns too. */
    MessageDecoder withAttributes(MessageDecoder decoder) {
        return attributes.isEmpty()
                ? decoder
                : new AttributeDecoder(decoder, inputs.size(), List.copyOf(attributes.values()));
    }

    public Completion completion() {
        Set<String> declared = inputs.stream()
                .filter(input -> input.column() != schema.column(Role.OTHERS)
                        && !schema.field(input.column()).hidden())
                .map(input -> input.source().value())
                .collect(Collectors.toSet());
        return new Completion(schema, decodedColumns(), computed, shapeColumn, declared);
    }

    private TimeRules timeRules() {
        Optional<String> format = metadata.find(Metadata.TIME_FORMAT).filter(text -> !text.isEmpty());
        Optional<String> problem = format.flatMap(Times::problemReading);
        if (problem.isPresent()) {
            throw context.refuse(
                    metadata.span(Metadata.TIME_FORMAT),
                    "`dateTimeFormat` cannot be used: " + problem.get(),
                    "write a pattern such as `yyyy-MM-dd HH:mm:ss`, or `epochSeconds`, `epochMillis` or `epochMicros`");
        }
        return new TimeRules(
                format.orElse(null),
                metadata.get(Metadata.TIME_ZONE),
                metadata.get(Metadata.MAX_AHEAD),
                metadata.find(Metadata.ALLOWED_LATENESS).orElse(null));
    }

    private void addField(Settings info, Set<String> names) {
        Text name = info.get(Metadata.NAME);
        Field field = new Field(name.value(), info.get(Metadata.FIELD_TYPE));
        Optional<Text> source = info.find(Metadata.SOURCE);
        Optional<Text> expression = info.find(Metadata.EXPRESSION);
        if (!names.add(name.value())) {
            context.diagnostics()
                    .error(name.span(), "the field `" + name + "` is declared twice", "rename one of them");
        } else if (info.has(Metadata.ATTRIBUTE)) {
            addAttribute(info, field);
        } else if (expression.isEmpty()) {
            inputs.add(new Input(schema.size(), field, source.orElse(name), source.isPresent()));
        } else if (source.isPresent()) {
            context.diagnostics()
                    .error(
                            source.get().span(),
                            "the field `" + name + "` has both `source` and `expression`",
                            "read the value into one field, and compute another from it");
        } else {
            try {
                computed.put(schema.size(), Expression.compile(expression.get(), schema, field.type(), context));
            } catch (Unplannable reported) {
                // The fields after it are checked too.
            }
        }
        schema = schema.append(List.of(field));
    }

    private void addAttribute(Settings info, Field field) {
        Text attribute = info.get(Metadata.ATTRIBUTE);
        if (field.type() != FieldType.TEXT || info.has(Metadata.SOURCE) || info.has(Metadata.EXPRESSION)) {
            context.diagnostics()
                    .error(
                            attribute.span(),
                            "a field with an `attribute` is TEXT, and has no `source` or `expression`",
                            "take the attribute into one field, and compute another from it");
        }
        attributes.put(schema.size(), attribute.value());
    }

    private void setEventTime(Text name) {
        int column = context.column(schema, name);
        FieldType type = schema.field(column).type();
        if (type != FieldType.DATETIME) {
            throw context.refuse(
                    name.span(),
                    "the event time `" + name + "` is " + type + ", not DATETIME",
                    "give the field the `nType` DATETIME, which reads epoch numbers too");
        }
        schema = schema.withRole(Role.TIME, column);
    }

    private void placeByFields() {
        Optional<FeatureType> declared = metadata.find(Metadata.FEATURE_TYPE);
        FeatureType type = declared.orElse(FeatureType.POINT);
        int geometry = IntStream.range(0, schema.size())
                .filter(column -> schema.field(column).type() == FieldType.GEOMETRY)
                .findFirst()
                .orElse(-1);
        if (type == FeatureType.LINE || type == FeatureType.REGION) {
            if (geometry < 0) {
                throw context.refuse(
                        metadata.span(Metadata.FEATURE_TYPE),
                        "a " + type + " stream needs a field of the `nType` GEOMETRY",
                        "declare one that holds WKT or a GeoJSON geometry");
            }
            setShape(type, geometry);
        } else if (type == FeatureType.POINT && (namesCoordinates() || hasCoordinates(declared.isPresent()))) {
            setPoint(numeric(Role.X), numeric(Role.Y));
        } else if (declared.isPresent() && type == FeatureType.POINT && geometry >= 0) {
            shapeColumn = geometry;
            setPoint(addHidden("x", FieldType.DOUBLE), addHidden("y", FieldType.DOUBLE));
        } else if (declared.isPresent() && type == FeatureType.POINT) {
            context.diagnostics()
                    .warning(
                            metadata.span(Metadata.FEATURE_TYPE),
                            "these points have no position, as no fields are called `x` and `y`",
                            "name the coordinates in `xFieldName` and `yFieldName`, or make the `featureType` TABULAR");
        }
    }

    private void placeByGeometry() {
        FeatureType type = metadata.find(Metadata.FEATURE_TYPE).orElse(FeatureType.POINT);
        if (type == FeatureType.POINT && namesCoordinates()) {
            setPoint(numeric(Role.X), numeric(Role.Y));
        } else if (type == FeatureType.POINT) {
            setPoint(addHiddenInput("x", FieldType.DOUBLE), addHiddenInput("y", FieldType.DOUBLE));
        } else if (type != FeatureType.TABULAR) {
            setShape(type, addHiddenInput("geometry", FieldType.GEOMETRY));
        }
    }

    private boolean namesCoordinates() {
        return metadata.find(Metadata.X_FIELD).isPresent()
                || metadata.find(Metadata.Y_FIELD).isPresent();
    }

    private boolean hasCoordinates(boolean ofAnyType) {
        return IntStream.of(coordinate(Role.X), coordinate(Role.Y))
                .allMatch(column ->
                        column >= 0 && (ofAnyType || schema.field(column).type().isNumber()));
    }

    private int numeric(Role axis) {
        int column = coordinate(axis);
        Key<Text> key = keyOf(axis);
        if (column < 0) {
            throw context.refuse(
                    metadata.span(),
                    "the point has no " + axis + " coordinate",
                    "name its field in `" + key.name() + "`");
        }
        Field field = schema.field(column);
        if (!field.type().isNumber()) {
            // Past them are the undeclared members that have another role.
            List<Settings> declared = metadata.get(Metadata.FIELDS);
            throw context.refuse(
                    column < declared.size() ? declared.get(column).span(Metadata.FIELD_TYPE) : metadata.span(key),
                    "the coordinate `" + field.name() + "` is " + field.type() + ", not a number",
                    "give it the `nType` DOUBLE, which reads numbers in quotes too");
        }
        return column;
    }

    private static Key<Text> keyOf(Role axis) {
        return axis == Role.X ? Metadata.X_FIELD : Metadata.Y_FIELD;
    }

    private void setPoint(int x, int y) {
        schema = schema.withRole(Role.X, x).withRole(Role.Y, y).withPosition(FeatureType.POINT, schema.epsg());
    }

    private void setShape(FeatureType type, int column) {
        shapeColumn = column;
        schema = schema.withRole(Role.GEOMETRY, column).withPosition(type, schema.epsg());
    }

    private int addHidden(String name, FieldType type) {
        schema = schema.append(List.of(new Field(name, type, true)));
        return schema.size() - 1;
    }

    private int addHiddenInput(String name, FieldType type) {
        return addInput(new Field(name, type, true), Text.of(name));
    }
}
