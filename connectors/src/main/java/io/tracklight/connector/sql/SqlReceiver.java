package io.tracklight.connector.sql;

import io.tracklight.data.FieldType;
import io.tracklight.format.Formats;
import io.tracklight.format.Metadata;
import io.tracklight.format.json.JsonFormatter;
import io.tracklight.model.Binder;
import io.tracklight.model.Key;
import io.tracklight.model.Settings;
import io.tracklight.model.Text;
import io.tracklight.model.ValueType;
import io.tracklight.node.PlanContext;
import io.tracklight.node.Reading;
import io.tracklight.node.ReceiverPlan;
import io.tracklight.node.ReceiverType;
import io.tracklight.node.Spec;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Declares the receiver of a database table's new rows. */
public final class SqlReceiver implements ReceiverType {
    private static final Key<Text> RISING_COLUMN = Key.required(
            "risingColumn",
            ValueType.NAME,
            "A column whose value in a new or changed row is at least that of every row before it: a serial number, or"
                    + " a time from the database's clock. It should have an index.");
    private static final Key<List<String>> KEY_COLUMNS = Key.withDefault(
            "keyColumns",
            ValueType.listOf(ValueType.TEXT),
            "[]",
            "Columns, never null, that tell apart the rows with one rising value. Default: the primary key.");
    private static final Key<String> START_AT = Key.optional(
            "startAt", ValueType.TEXT, "The rising value at which a first run starts. Default: the least.");
    private static final Key<Duration> INTERVAL = Key.optional(
            "interval", ValueType.DURATION, "How often to look for rows. Default: `sparkParameter.interval`.");
    private static final Key<Duration> MAX_COMMIT_WAIT = Key.optional(
            "maxCommitWait",
            ValueType.DURATION,
            "How long to wait for an open transaction of PostgreSQL; rows that it commits later may be missed. Default:"
                    + " for as long as it is open.");

    private static final Spec SPEC = new Spec(
            "SqlReceiver",
            "receiver",
            "Polls a table or view of PostgreSQL, PostGIS or SQLite for new rows.",
            """
            Reads rows in the order of `risingColumn`, each once for each value that it has there; one with a null is \
            not read. A field's `source` is a column, in any case, or a path into a JSON column such as `extra.speed`. \
            A `GEOMETRY` field takes PostGIS's types, WKB, GeoPackage's blobs, WKT and GeoJSON. A record's original \
            text is its row as a JSON object. After a fault the table is read again from the last checkpoint.
            Rows that tie with the last one read are found, whenever they come. On PostgreSQL, rows are held back until \
            the transactions that could still commit earlier ones have ended: for a time column all that are open in \
            the database, else those that write the table. A row is missed only if its value is below that of a row \
            committed before its transaction began, or first wrote: a device's time, say, or a sequence with `CACHE`.""",
            Database.keysAfter(
                    Database.URL,
                    Database.TABLE,
                    RISING_COLUMN,
                    KEY_COLUMNS,
                    START_AT,
                    INTERVAL,
                    MAX_COMMIT_WAIT,
                    Formats.METADATA));

    @Override
    public Spec spec() {
        return SPEC;
    }

    @Override
    public ReceiverPlan plan(Settings settings, PlanContext context) {
        Database database = Database.of(settings, context);
        Settings metadata = settings.get(Formats.METADATA);
        Reading reading = reading(metadata, context);
        String table = database.table(settings, context);
        Query query = new Query(
                database,
                table,
                settings.get(RISING_COLUMN).value(),
                settings.get(KEY_COLUMNS),
                members(metadata),
                reading.schema(),
                settings.find(MAX_COMMIT_WAIT).orElse(null));
        Duration interval = settings.find(INTERVAL).orElse(context.interval());
        String startAt = settings.find(START_AT).orElse(null);
        return new ReceiverPlan.Rewinding(
                reading,
                1,
                false,
                (task, positions) -> new TablePoller(
                        query, Bookmark.of(query, positions, startAt), reading.messages(), interval, task),
                List.of("replays rows as they are then, and misses one whose `" + query.rising()
                        + "` is below a value that it has read"));
    }

    /** Fields are read from a row's {@link RowText}. */
    private static Reading reading(Settings metadata, PlanContext context) {
        JsonFormatter format = new JsonFormatter();
        Settings defaults = new Binder(context.diagnostics())
                .bind("{}", format.spec().keys())
                .orElseThrow();
        return format.reading(defaults, metadata, context);
    }

    /** See {@link Query#members}. */
    private static Map<String, Boolean> members(Settings metadata) {
        Map<String, Boolean> members = new LinkedHashMap<>();
        for (Settings field : metadata.find(Metadata.FIELDS).orElse(List.of())) {
            if (!field.has(Metadata.EXPRESSION)) {
                String source = field.find(Metadata.SOURCE)
                        .orElse(field.get(Metadata.NAME))
                        .value();
                members.merge(
                        source.split("[.\\[]", 2)[0],
                        field.get(Metadata.FIELD_TYPE) == FieldType.GEOMETRY,
                        Boolean::logicalOr);
            }
        }
        return members;
    }
}
