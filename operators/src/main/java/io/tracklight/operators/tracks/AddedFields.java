package io.tracklight.operators.tracks;

import io.tracklight.data.Batch;
import io.tracklight.data.Column;
import io.tracklight.data.Field;
import io.tracklight.data.FieldType;
import io.tracklight.data.Schema;
import io.tracklight.model.Key;
import io.tracklight.model.Settings;
import io.tracklight.model.Spelling;
import io.tracklight.model.Text;
import io.tracklight.model.ValueType;
import io.tracklight.node.PlanContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The fields that a node can append. A model names each by a key, and leaves it out with an empty name. */
public final class AddedFields {
    /** A field and the key that names it. */
    public record Named(Key<Text> key, Field field) {
        /** Written unless the model says otherwise. */
        public static Named usual(String key, String name, FieldType type, String help) {
            return new Named(
                    Key.withDefault(key, ValueType.NAME, '"' + name + '"', help + " An empty name leaves it out."),
                    new Field(name, type));
        }

        /** Written only where the model names it. */
        public static Named optional(String key, FieldType type, String help) {
            return new Named(Key.optional(key, ValueType.NAME, help), new Field("", type));
        }

        public Named limitedTo(List<String> words) {
            return new Named(key, field.limitedTo(Set.copyOf(words), "this node writes no other word"));
        }
    }

    private final List<Named> possible;
    private final List<Named> written = new ArrayList<>();
    private final Schema output;

    public AddedFields(List<Named> possible, Settings settings, Schema input, PlanContext context) {
        this.possible = possible;
        Schema schema = input;
        for (Named each : possible) {
            String name = settings.find(each.key).map(Text::value).orElse("");
            if (name.isEmpty()) {
                continue;
            }
            if (schema.visibleNames().stream().anyMatch(name::equalsIgnoreCase)) {
                context.diagnostics()
                        .error(
                                settings.span(each.key),
                                "there is already a field called " + Spelling.quote(name),
                                "set `" + each.key.name() + "` to another name, or to \"\" to leave the field out");
            }
            written.add(each);
            schema = schema.append(List.of(each.field.renamed(name)));
        }
        output = schema;
    }

    /** A node's keys: its own, then those that name its fields. */
    public static List<Key<?>> keys(List<Named> fields, Key<?>... own) {
        return Stream.<Key<?>>concat(Arrays.stream(own), fields.stream().map(Named::key))
                .toList();
    }

    public Schema output() {
        return output;
    }

    public boolean writes(Named field) {
        return written.contains(field);
    }

    /** Takes a column for each possible field, and uses those that are written. */
    public Batch append(Batch batch, Column... columns) {
        return batch.append(
                written.stream().map(each -> columns[possible.indexOf(each)]).toArray(Column[]::new));
    }
}
