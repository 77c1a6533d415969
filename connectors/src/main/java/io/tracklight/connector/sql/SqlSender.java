package io.tracklight.connector.sql;

import io.tracklight.connector.upsert.FeatureKey;
import io.tracklight.connector.upsert.Stamp;
import io.tracklight.data.FieldType;
import io.tracklight.data.Role;
import io.tracklight.data.Schema;
import io.tracklight.model.Key;
import io.tracklight.model.Settings;
import io.tracklight.model.Text;
import io.tracklight.model.ValueType;
import io.tracklight.node.PlanContext;
import io.tracklight.node.SenderPlan;
import io.tracklight.node.SenderType;
import io.tracklight.node.Spec;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Declares the sender to a database table. */
public final class SqlSender implements SenderType {
    private enum UpsertBy {
        EVENT,
        FEATURE
    }

    private static final Key<UpsertBy> UPSERT_BY = Key.optional(
            "upsertBy",
            ValueType.lowerCaseChoice(UpsertBy.class),
            "`event` keeps a row for each record, and `feature` the newest for each ID. Default: `feature` where this"
                    + " node has an `idFieldName`, else `event`.");
    private static final Key<Text> EVENT_ID_COLUMN = Key.withDefault(
            "eventIdColumn", ValueType.NAME, "\"event_id\"", "For `event`: the column that holds the event ID.");
    private static final Key<Text> GEOMETRY_COLUMN = Key.withDefault(
            "geometryColumn",
            ValueType.NAME,
            "\"geom\"",
            "The column for the position; `\"\"` for none. Unless the model gives this key, a position that fields"
                    + " hold is written here only in PostGIS, or where the table has the column.");

    private static final Spec SPEC = new Spec(
            "SqlSender",
            "sender",
            "Writes records to a table of PostgreSQL, PostGIS or SQLite.",
            """
            Each field goes to the column of its name, and each batch is one transaction of upserts, so a repeated \
            record is stored once. A table that is absent is made. One that exists needs a primary key or unique index \
            on the event ID's column or the feature's. Geometries go to PostGIS columns with the stream's EPSG code, \
            and to others as WKT. A row that the database refuses is one dead letter.
            By `feature`:\s""" + FeatureKey.HELP,
            Database.keysAfter(
                    Database.URL, Database.TABLE, UPSERT_BY, FeatureKey.ID_FIELD, EVENT_ID_COLUMN, GEOMETRY_COLUMN));

    @Override
    public Spec spec() {
        return SPEC;
    }

    @Override
    public SenderPlan plan(Settings settings, Schema input, PlanContext context) {
        Database database = Database.of(settings, context);
        String table = database.table(settings, context);
        boolean named = settings.has(FeatureKey.ID_FIELD);
        boolean byFeature =
                settings.find(UPSERT_BY).map(UpsertBy.FEATURE::equals).orElse(named);
        if (named && !byFeature) {
            throw context.refuse(
                    settings.span(FeatureKey.ID_FIELD),
                    "`idFieldName` has no use where `upsertBy` is `event`",
                    "remove one of the two");
        }
        FeatureKey feature = byFeature ? FeatureKey.of(settings, input, context) : null;

        List<Target.Cell> cells = new ArrayList<>();
        if (feature == null) {
            cells.add(Target.Cell.of(settings.get(EVENT_ID_COLUMN).value(), Target.Content.EVENT_ID));
        }
        for (int column : input.visibleColumns()) {
            cells.add(new Target.Cell(input.field(column).name(), Target.Content.FIELD, column, false));
        }
        position(settings, input).ifPresent(cells::add);
        if (feature != null) {
            cells.add(Target.Cell.of(Stamp.NAME, Target.Content.STAMP));
        }
        Set<String> names = new HashSet<>();
        for (Target.Cell cell : cells) {
            database.checkName(cell.name(), settings.span(), context);
            if (!names.add(cell.name().toLowerCase(Locale.ROOT))) {
                throw context.refuse(
                        settings.span(),
                        "two columns would be called `" + cell.name() + "`",
                        "rename the field, or choose another `eventIdColumn` or `geometryColumn`");
            }
        }
        Target target = new Target(database, table, input, List.copyOf(cells), feature);
        int maxTasks = database instanceof Sqlite ? 1 : feature == null ? Integer.MAX_VALUE : feature.maxTasks();
        return new SenderPlan(maxTasks, true, task -> TableWriter.open(target, task));
    }

    private static Optional<Target.Cell> position(Settings settings, Schema input) {
        String name = settings.get(GEOMETRY_COLUMN).value();
        int shape = input.column(Role.GEOMETRY);
        if (!input.hasPosition() || name.isEmpty()) {
            return Optional.empty();
        }
        boolean inFields = (shape >= 0 ? Stream.of(Role.GEOMETRY) : Stream.of(Role.X, Role.Y))
                .noneMatch(role -> input.field(input.column(role)).hidden());
        boolean optional = inFields && !settings.has(GEOMETRY_COLUMN);
        int namesake = input.indexOf(name);
        if ((optional && shape >= 0) || (namesake >= 0 && input.field(namesake).type() == FieldType.GEOMETRY)) {
            return Optional.empty();
        }
        return Optional.of(
                new Target.Cell(name, shape >= 0 ? Target.Content.FIELD : Target.Content.POINT, shape, optional));
    }
}
