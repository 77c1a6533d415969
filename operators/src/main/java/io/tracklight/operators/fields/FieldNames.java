package io.tracklight.operators.fields;

import io.tracklight.data.Schema;
import io.tracklight.model.Text;
import io.tracklight.node.PlanContext;
import io.tracklight.node.Unplannable;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;

/** Checks the names of fields that a mapper is given. */
final class FieldNames {
    private FieldNames() {}

    /** The column of each name. All the unknown ones are reported before the planning ends. */
    static Map<Text, Integer> columns(Collection<Text> names, Schema schema, PlanContext context) {
        Map<Text, Integer> columns = new LinkedHashMap<>();
        boolean unknown = false;
        for (Text name : names) {
            try {
                columns.put(name, context.column(schema, name));
            } catch (Unplannable reported) {
                unknown = true;
            }
        }
        if (unknown) {
            throw new Unplannable();
        }
        return columns;
    }

    /** The name for a new field. */
    static String unused(Text name, Collection<String> taken, String hint, PlanContext context) {
        if (name.value().isEmpty()) {
            throw context.refuse(name.span(), "a field needs a name", "give it one");
        }
        if (taken.contains(name.value())) {
            throw context.refuse(name.span(), "there is already a field `" + name + "`", hint);
        }
        return name.value();
    }
}
