package io.tracklight.connector.sql;

import static java.util.Objects.requireNonNull;

import io.tracklight.connector.sql.Table.TableColumn;
import io.tracklight.connector.upsert.FeatureKey;
import io.tracklight.connector.upsert.Stamp;
import io.tracklight.data.FieldType;
import io.tracklight.data.Schema;
import io.tracklight.node.NodeFailure;
import io.tracklight.node.TaskContext;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The table that a sender writes, and the SQL that makes and fills it.
 *
 * @param feature null where rows are kept by event ID
 */
record Target(
        Database database,
        String table,
        Schema schema,
        List<Cell> cells,
        @Nullable FeatureKey feature) {
    enum Content {
        FIELD,
        POINT,
        EVENT_ID,
        STAMP
    }

    /**
     * What goes into the column of that name.
     *
     * @param field the schema's column, for {@link Content#FIELD}
     * @param optional whether a table may do without it
     */
    record Cell(String name, Content content, int field, boolean optional) {
        static Cell of(String name, Content content) {
            return new Cell(name, content, -1, false);
        }
    }

    /** Makes the table if it is absent, and finds the column of each cell that it takes. */
    Map<Cell, TableColumn> prepare(Connection connection, TaskContext task) throws SQLException {
        Table found = Table.read(database, table, connection);
        if (!found.exists()) {
            // SQLite waits for another writer only at the start of a transaction.
            connection.commit();
            create(connection);
            found = Table.read(database, table, connection);
            task.info("made the table `" + table + "` in " + database);
        }
        Map<Cell, TableColumn> columns = new LinkedHashMap<>();
        List<String> missing = new ArrayList<>();
        for (Cell cell : cells) {
            Optional<TableColumn> column = found.find(cell.name);
            column.ifPresent(there -> columns.put(cell, there));
            if (column.isEmpty() && !cell.optional) {
                missing.add(definition(cell, hasPostgis(connection)));
            }
        }
        connection.commit();
        if (!missing.isEmpty()) {
            throw new NodeFailure("the table `" + table + "` lacks columns for these records; add "
                    + String.join(", ", missing) + ", or name a new table, which will be made");
        }
        return columns;
    }

    private void create(Connection connection) throws SQLException {
        boolean postgis = hasPostgis(connection);
        String definitions = cells.stream()
                .filter(cell -> postgis || !cell.optional)
                .map(cell -> definition(cell, postgis))
                .collect(Collectors.joining(", "));
        try (Statement statement = connection.createStatement()) {
            if (database instanceof Postgres) {
                // Of two tasks that make one table at once, the second would fail even with IF NOT EXISTS.
                statement.execute("SELECT pg_advisory_xact_lock(hashtext('Tracklight makes a table'))");
            }
            statement.execute("CREATE TABLE IF NOT EXISTS " + database.quoteTable(table) + " (" + definitions
                    + ", PRIMARY KEY (" + Database.quote(key().name) + "))");
        }
    }

    private boolean hasPostgis(Connection connection) throws SQLException {
        if (!(database instanceof Postgres)) {
            return false;
        }
        try (Statement statement = connection.createStatement();
                ResultSet answer = statement.executeQuery("SELECT 1 WHERE to_regtype('geometry') IS NOT NULL")) {
            return answer.next();
        }
    }

    private String definition(Cell cell, boolean postgis) {
        FieldType type = typeOf(cell);
        String shape = cell.content == Content.POINT ? "Point" : "Geometry";
        return Database.quote(cell.name) + " "
                + (postgis && type == FieldType.GEOMETRY
                        ? "geometry(" + shape + ", " + schema.epsg() + ")"
                        : database.typeOf(type));
    }

    FieldType typeOf(Cell cell) {
        return switch (cell.content) {
            case FIELD -> schema.field(cell.field).type();
            case POINT -> FieldType.GEOMETRY;
            case EVENT_ID -> FieldType.TEXT;
            case STAMP -> FieldType.LONGBINARY;
        };
    }

    Cell key() {
        return cells.stream()
                .filter(cell -> feature == null ? cell.content == Content.EVENT_ID : cell.field == feature.column())
                .findFirst()
                .orElseThrow();
    }

    /** Takes one parameter for each of those columns. */
    String upsert(Map<Cell, TableColumn> columns) {
        TableColumn key = requireNonNull(columns.get(key()));
        String changes = columns.values().stream()
                .filter(column -> !column.equals(key) || columns.size() == 1)
                .map(column -> column.sql() + " = excluded." + column.sql())
                .collect(Collectors.joining(", "));
        String stamp = Database.quote(Stamp.NAME);
        return "INSERT INTO " + database.quoteTable(table) + " AS kept (" + Table.list(List.copyOf(columns.values()))
                + ") VALUES (" + Table.placeholders(columns.size()) + ") ON CONFLICT (" + key.sql()
                + ") DO UPDATE SET " + changes
                + (feature == null
                        ? ""
                        : " WHERE " + Stamp.replacesInSql("excluded." + stamp, "kept." + stamp, feature.isTimed()));
    }
}
