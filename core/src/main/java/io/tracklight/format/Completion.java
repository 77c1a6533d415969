package io.tracklight.format;

import io.tracklight.data.Batch;
import io.tracklight.data.Column;
import io.tracklight.data.ColumnBuilder;
import io.tracklight.data.DoubleColumn;
import io.tracklight.data.FeatureType;
import io.tracklight.data.ObjectColumn;
import io.tracklight.data.Role;
import io.tracklight.data.Schema;
import io.tracklight.expression.Expression;
import io.tracklight.node.Internal;
import io.tracklight.node.Rejects;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.locationtech.jts.geom.Geometry;

/** Adds the computed columns to the decoded ones, and checks each geometry that is a position. For any thread. */
@Internal
public final class Completion {
    private final Schema schema;
    private final int[] decodedColumns;
    private final SortedMap<Integer, Expression> computed;
    private final int shapeColumn;
    private final Set<String> declared;

    /**
     * Takes columns by their place in the schema.
     *
     * @param shapeColumn the GEOMETRY column that gives the position, or -1
     * @param declared the members that have fields of their own, and so are not among the {@link Role#OTHERS}
     */
    Completion(
            Schema schema,
            int[] decodedColumns,
            Map<Integer, Expression> computed,
            int shapeColumn,
            Set<String> declared) {
        this.declared = declared;
        this.schema = schema;
        this.decodedColumns = decodedColumns;
        this.computed = new TreeMap<>(computed);
        this.shapeColumn = shapeColumn;
    }

    public Batch complete(Batch decoded, Rejects rejects) {
        if (computed.isEmpty() && shapeColumn < 0 && !schema.has(Role.OTHERS)) {
            return decoded.withColumns(inPlace(decoded));
        }
        int size = decoded.size();
        Column[] columns = inPlace(decoded);
        if (schema.has(Role.OTHERS) && !declared.isEmpty()) {
            columns[schema.column(Role.OTHERS)] = withoutDeclared(columns[schema.column(Role.OTHERS)]);
        }
        SortedMap<Integer, Problem> failed = new TreeMap<>();
        computed.forEach((column, expression) -> {
            String field = "`" + schema.field(column).name() + "` cannot be computed: ";
            columns[column] = expression.evaluate(
                    columns,
                    size,
                    (row, reason, detail) -> failed.putIfAbsent(row, new Problem(field + reason, detail)));
        });
        if (shapeColumn >= 0) {
            place(columns, size, failed);
        }
        Batch whole = decoded.withColumns(columns);
        if (failed.isEmpty()) {
            return whole;
        }
        failed.forEach((row, problem) -> rejects.reject(decoded, row, problem.reason(), problem.detail()));
        int[] kept =
                IntStream.range(0, size).filter(row -> !failed.containsKey(row)).toArray();
        return whole.select(kept, kept.length);
    }

    private Column withoutDeclared(Column objects) {
        ColumnBuilder others = new ObjectColumn.Builder(objects.size());
        for (int row = 0; row < objects.size(); row++) {
            others.setValue(row, ObjectValues.without(objects.get(row), declared));
        }
        return others.build(objects.size());
    }

    /** An intake has the attributes last, wherever the schema has them. */
    private Column[] inPlace(Batch decoded) {
        Column[] columns = new Column[schema.size()];
        for (int i = 0; i < decodedColumns.length; i++) {
            columns[decodedColumns[i]] = decoded.column(i);
        }
        return columns;
    }

    private void place(Column[] columns, int size, Map<Integer, Problem> failed) {
        FeatureType type = schema.featureType();
        DoubleColumn.Builder xs = new DoubleColumn.Builder(size);
        DoubleColumn.Builder ys = new DoubleColumn.Builder(size);
        for (int row = 0; row < size; row++) {
            xs.setNull(row);
            ys.setNull(row);
            if (columns[shapeColumn].get(row) instanceof Geometry shape && !shape.isEmpty()) {
                if (type == FeatureType.POINT && shape.getNumPoints() == 1) {
                    xs.set(row, shape.getCoordinate().x);
                    ys.set(row, shape.getCoordinate().y);
                } else if (type == FeatureType.POINT || shape.getDimension() != (type == FeatureType.LINE ? 1 : 2)) {
                    failed.putIfAbsent(
                            row,
                            new Problem(
                                    "the geometry does not fit the `featureType` " + type, shape.getGeometryType()));
                }
            }
        }
        if (type == FeatureType.POINT) {
            columns[schema.column(Role.X)] = xs.build(size);
            columns[schema.column(Role.Y)] = ys.build(size);
        }
    }
}
