package io.tracklight.connector.upsert;

import io.tracklight.data.Role;
import io.tracklight.data.Schema;
import io.tracklight.model.Key;
import io.tracklight.model.Settings;
import io.tracklight.model.Text;
import io.tracklight.model.ValueType;
import io.tracklight.node.PlanContext;
import java.util.Optional;

/** The field by which a sender keeps one record for each feature. */
public record FeatureKey(Schema schema, int column) {
    public static final Key<Text> ID_FIELD = Key.optional(
            "idFieldName", ValueType.NAME, "The field that tells the features apart. Default: the feature ID.");

    /** For the help of a sender that uses it. */
    public static final String HELP = """
            A record replaces the stored one unless that has a later event time, or the same or none and a later place \
            in the same source. `tracklight_order` holds what this takes, so a replay never leaves an older record in \
            place, after a restart either. A record with no ID goes to the dead letters, and in a stream with event \
            time so does one with no time or a time more than `maxAhead` ahead.""";

    public static FeatureKey of(Settings settings, Schema input, PlanContext context) {
        Optional<Text> named =
                settings.find(ID_FIELD).filter(name -> !name.value().isEmpty());
        if (named.isEmpty() && !input.hasId()) {
            throw context.refuse(
                    settings.span(),
                    "`" + context.nodeName() + "` writes by feature ID, and these records have none",
                    "name a field in `idFieldName`, here or in the receiver's `metadata`");
        }
        return new FeatureKey(
                input, named.map(name -> context.column(input, name)).orElse(input.column(Role.ID)));
    }

    /** Tasks share the records by feature ID, so only one task can keep the order of another key. */
    public int maxTasks() {
        return column == schema.column(Role.ID) ? Integer.MAX_VALUE : 1;
    }

    public boolean isTimed() {
        return schema.has(Role.TIME);
    }
}
