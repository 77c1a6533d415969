package io.tracklight.operators.join;

import io.tracklight.data.FieldType;
import io.tracklight.data.Schema;
import io.tracklight.format.TextOptions;
import io.tracklight.model.Key;
import io.tracklight.model.Settings;
import io.tracklight.model.Text;
import io.tracklight.model.ValueType;
import io.tracklight.node.OperatorPlan;
import io.tracklight.node.OperatorType;
import io.tracklight.node.PlanContext;
import io.tracklight.node.Spec;
import java.util.List;
import java.util.Map;

/** A left join with a CSV file. */
public final class StaticRDDJoinMapper implements OperatorType {
    static final Key<Text> FILE = Key.required("csvFile", ValueType.PATH, "The table: a CSV file with a header.");
    static final Key<List<Text>> KEYS = Key.required(
            "idFields",
            ValueType.listOf(ValueType.NAME),
            "The fields to match on. The table has a column of each name, in any case.");
    static final Key<String> SEPARATOR =
            Key.optional("separator", ValueType.VERBATIM, "By default the file settles it: `,` `;` a tab or `|`.");
    static final Key<Map<Text, FieldType>> TYPES = Key.withDefault(
            "fieldTypes",
            ValueType.mapOf(ValueType.FIELD_TYPE),
            "{}",
            "The types of columns by name: `TEXT`, `BOOLEAN` or a number type.");

    private static final Spec SPEC = new Spec(
            "StaticRDDJoinMapper",
            "map",
            "Adds the columns of a CSV table to the records that match a row.",
            """
            A left join: it appends the table's other columns, with nulls where no row matches. A record that matches \
            several rows is written once for each. A null matches nothing.

            Unless `fieldTypes` says otherwise, a column is `INT64`, `DOUBLE` or `BOOLEAN` where all its values are, \
            and else `TEXT`; leading zeros make it text. A column with the name of a field gets `_2` after it. The \
            table is read once, at the start, and travels with the model.
            """,
            List.of(FILE, KEYS, SEPARATOR, TextOptions.CHARSET, TYPES));

    @Override
    public Spec spec() {
        return SPEC;
    }

    @Override
    public OperatorPlan plan(Settings settings, Schema input, PlanContext context) {
        List<Text> names = settings.get(KEYS);
        if (names.isEmpty()) {
            throw context.refuse(settings.span(KEYS), "`idFields` is empty", "name the fields to match on");
        }
        int[] keyColumns =
                names.stream().mapToInt(name -> context.column(input, name)).toArray();
        JoinTable table = new TableFile(settings, context).read(input, keyColumns);
        return OperatorPlan.stateless(
                input.append(table.fields()), (batch, out) -> out.emit(table.join(batch, keyColumns)));
    }
}
