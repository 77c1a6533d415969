package io.tracklight.expression;

import static io.tracklight.data.FieldType.DATETIME;
import static io.tracklight.data.FieldType.DOUBLE;
import static io.tracklight.data.FieldType.INT32;
import static io.tracklight.data.FieldType.STRUCT;
import static io.tracklight.data.FieldType.TEXT;
import static org.assertj.core.api.Assertions.assertThat;

import io.tracklight.data.Column;
import io.tracklight.data.ColumnBuilder;
import io.tracklight.data.Field;
import io.tracklight.data.FieldType;
import io.tracklight.data.Role;
import io.tracklight.data.Schema;
import io.tracklight.model.Diagnostic;
import io.tracklight.model.Text;
import io.tracklight.node.FolderContext;
import io.tracklight.node.PlanContext;
import io.tracklight.node.Unplannable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Columns to try expressions on. */
record Table(Schema schema, List<Column> columns) {
    static final Table EMPTY = new Table(Schema.of(), List.of());

    /** The record of the manual's examples. */
    static final Table BUS = EMPTY.with("id", TEXT, "7")
            .with("line", TEXT, "N29")
            .with("speed", DOUBLE, 12.5)
            .with("seats", INT32, 40L)
            .with("driver", TEXT, (Object) null)
            .with("time", DATETIME, 1_714_552_200_000_000L)
            .with("x", DOUBLE, -0.1276)
            .withRole(Role.X)
            .with("y", DOUBLE, 51.5072)
            .withRole(Role.Y)
            .with("trip", STRUCT, Map.of("stops", List.of("Bank", "Angel"), "delay", 90L));

    /** Stands for the value of a row that failed. */
    record Failed(String reason) {}

    Table with(String name, FieldType type, @Nullable Object... values) {
        return with(new Field(name, type), values);
    }

    Table with(Field field, @Nullable Object... values) {
        ColumnBuilder builder = ColumnBuilder.of(field.type(), values.length);
        for (int row = 0; row < values.length; row++) {
            builder.setValue(row, values[row]);
        }
        List<Column> all = new ArrayList<>(columns);
        all.add(builder.build(values.length));
        return new Table(schema.append(List.of(field)), all);
    }

    /** Gives the last field a role. */
    Table withRole(Role role) {
        return new Table(schema.withRole(role, schema.size() - 1), columns);
    }

    List<@Nullable Object> values(String text) {
        return values(text, null);
    }

    List<@Nullable Object> values(String text, @Nullable FieldType wanted) {
        PlanContext context = new FolderContext(Path.of(""));
        try {
            return evaluate(compile(text, wanted, context));
        } catch (Unplannable e) {
            throw new AssertionError(text + ": " + context.diagnostics().all(), e);
        }
    }

    /** All that is reported. An expression that compiles is run too. */
    List<Diagnostic> diagnostics(String text) {
        PlanContext context = new FolderContext(Path.of(""));
        try {
            evaluate(compile(text, null, context));
            assertThat(context.diagnostics().errorCount()).isZero();
        } catch (Unplannable e) {
            assertThat(context.diagnostics().errorCount()).isPositive();
        }
        return context.diagnostics().all();
    }

    private Expression compile(String text, @Nullable FieldType wanted, PlanContext context) {
        return wanted == null
                ? Expression.compile(Text.of(text), schema, context)
                : Expression.compile(Text.of(text), schema, wanted, context);
    }

    private List<@Nullable Object> evaluate(Expression expression) {
        int size = columns.get(0).size();
        @Nullable Object[] rows = new Object[size];
        Column column = expression.evaluate(
                columns.toArray(Column[]::new), size, (row, reason, detail) -> rows[row] = new Failed(reason));
        for (int row = 0; row < size; row++) {
            if (rows[row] == null) {
                rows[row] = Dispatch.boxed(expression.type(), Values.of(column), row);
            }
        }
        return Arrays.asList(rows);
    }
}
