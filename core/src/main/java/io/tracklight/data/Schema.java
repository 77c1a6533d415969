package io.tracklight.data;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * The columns of a stream and what they mean. A batch has one column for each field, in this order.
 *
 * @param fields hidden ones included; they may stand anywhere
 * @param roles the column of each role that the stream has
 */
public record Schema(List<Field> fields, Map<Role, Integer> roles, FeatureType featureType, int epsg, TimeRules time) {
    public Schema {
        fields = List.copyOf(fields);
        roles = Map.copyOf(roles);
    }

    /** A table in EPSG:4326 with no roles. */
    public static Schema of(Field... fields) {
        return new Schema(List.of(fields), Map.of(), FeatureType.TABULAR, 4326, TimeRules.DEFAULT);
    }

    public int size() {
        return fields.size();
    }

    public Field field(int column) {
        return fields.get(column);
    }

    /** The columns that users see, in order. */
    public int[] visibleColumns() {
        return IntStream.range(0, size()).filter(i -> !field(i).hidden()).toArray();
    }

    public List<Field> visibleFields() {
        return fields.stream().filter(field -> !field.hidden()).toList();
    }

    public List<String> visibleNames() {
        return visibleFields().stream().map(Field::name).toList();
    }

    /** The column of the visible field with that name, else of the only one so named in another case, else -1. */
    public int indexOf(String name) {
        int found = -1;
        int matches = 0;
        for (int column : visibleColumns()) {
            if (field(column).name().equals(name)) {
                return column;
            }
            if (field(column).name().equalsIgnoreCase(name)) {
                found = column;
                matches++;
            }
        }
        return matches == 1 ? found : -1;
    }

    /** The column with that role, or -1. */
    public int column(Role role) {
        return roles.getOrDefault(role, -1);
    }

    public boolean has(Role role) {
        return roles.containsKey(role);
    }

    /** Whether nodes can key their state by the feature ID. */
    public boolean hasId() {
        return has(Role.ID) && !field(column(Role.ID)).hidden();
    }

    public boolean hasPosition() {
        return has(Role.GEOMETRY) || (has(Role.X) && has(Role.Y));
    }

    public Schema withRole(Role role, int column) {
        Map<Role, Integer> changed = new EnumMap<>(Role.class);
        changed.putAll(roles);
        changed.put(role, column);
        return new Schema(fields, changed, featureType, epsg, time);
    }

    public Schema withPosition(FeatureType type, int crs) {
        return new Schema(fields, roles, type, crs, time);
    }

    /** Replaces one field, which keeps its roles. */
    public Schema withField(int column, Field field) {
        List<Field> changed = new ArrayList<>(fields);
        changed.set(column, field);
        return new Schema(changed, roles, featureType, epsg, time);
    }

    /** Adds fields at the end, as {@link Batch#append} adds their columns. */
    public Schema append(List<Field> added) {
        List<Field> changed = new ArrayList<>(fields);
        changed.addAll(added);
        return new Schema(changed, roles, featureType, epsg, time);
    }

    /** Keeps those columns in that order, as {@link Batch#project} does. A column left out takes its roles along. */
    public Schema project(int[] columns) {
        List<Field> kept = new ArrayList<>();
        Map<Role, Integer> moved = new EnumMap<>(Role.class);
        for (int column : columns) {
            roles.forEach((role, from) -> {
                if (from == column) {
                    moved.putIfAbsent(role, kept.size());
                }
            });
            kept.add(field(column));
        }
        return new Schema(kept, moved, featureType, epsg, time);
    }
}
