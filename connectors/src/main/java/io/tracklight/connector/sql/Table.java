package io.tracklight.connector.sql;

import io.tracklight.model.Spelling;
import io.tracklight.node.NodeFailure;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * A table or view as the database describes it.
 *
 * @param columns none if there is no such table
 */
public record Table(String name, String sql, List<TableColumn> columns) {
    /**
     * One column.
     *
     * @param type as the database spells it, in lower case
     * @param keyPlace its place in the primary key from 1, else 0
     */
    public record TableColumn(String name, String type, int keyPlace) {
        public String sql() {
            return Database.quote(name);
        }

        /** Whether it has one of PostGIS's types. */
        public boolean isSpatial() {
            return type.matches("(.*\\.)?(geometry|geography)(\\(.*\\))?");
        }

        boolean isTime() {
            return type.matches("date|timestamp[^\\[]*");
        }
    }

    public static Table read(Database database, String name, Connection connection) throws SQLException {
        List<TableColumn> columns = new ArrayList<>();
        try (PreparedStatement query = database.columnsOf(name, connection);
                ResultSet rows = query.executeQuery()) {
            while (rows.next()) {
                columns.add(
                        new TableColumn(rows.getString(1), rows.getString(2).toLowerCase(Locale.ROOT), rows.getInt(3)));
            }
        }
        return new Table(name, database.quoteTable(name), columns);
    }

    public boolean exists() {
        return !columns.isEmpty();
    }

    /** The column of that name, else one that differs only in case. */
    public Optional<TableColumn> find(String column) {
        return columns.stream()
                .filter(each -> each.name.equalsIgnoreCase(column))
                .max(Comparator.comparing(each -> each.name.equals(column)));
    }

    /** Stops the run where there is no such column. */
    TableColumn require(String column) {
        return find(column)
                .orElseThrow(() -> new NodeFailure("the table `" + name + "` has no column `" + column + "`; "
                        + Spelling.hint(column, names(), "columns")));
    }

    public List<String> names() {
        return columns.stream().map(TableColumn::name).toList();
    }

    public List<TableColumn> primaryKey() {
        return columns.stream()
                .filter(column -> column.keyPlace > 0)
                .sorted(Comparator.comparingInt(TableColumn::keyPlace))
                .toList();
    }

    /** The columns as a list in SQL. */
    public static String list(List<TableColumn> columns) {
        return columns.stream().map(TableColumn::sql).collect(Collectors.joining(", "));
    }

    static String placeholders(int count) {
        return String.join(", ", Collections.nCopies(count, "?"));
    }
}
