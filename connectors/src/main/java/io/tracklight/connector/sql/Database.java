package io.tracklight.connector.sql;

import io.tracklight.connector.http.Endpoint;
import io.tracklight.data.FieldType;
import io.tracklight.model.Key;
import io.tracklight.model.Settings;
import io.tracklight.model.Span;
import io.tracklight.model.Text;
import io.tracklight.model.ValueType;
import io.tracklight.net.Tls;
import io.tracklight.net.Trouble;
import io.tracklight.node.PlanContext;
import java.io.IOException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;

/** A database as a model names it, and all in which the kinds of database differ. Planning one contacts nothing. */
public sealed interface Database permits Postgres, Sqlite {
    Key<Text> URL = Key.required(
            "url",
            ValueType.NAME,
            "`postgresql://HOST:PORT/DATABASE` or `sqlite:FILE`, with or without `jdbc:` in front. Parameters of"
                    + " PostgreSQL's JDBC driver may follow a `?`.");
    Key<Text> TABLE = Key.required(
            "table", ValueType.NAME, "The table, spelt as the database has it; in PostgreSQL also `schema.table`.");

    /** A node's own keys, and then those of the connection. */
    static List<Key<?>> keysAfter(Key<?>... own) {
        List<Key<?>> keys = new ArrayList<>(List.of(own));
        keys.addAll(List.of(Postgres.USER, Endpoint.PASSWORD, Tls.KEY, Endpoint.CONNECT_TIMEOUT, Endpoint.TIMEOUT));
        return keys;
    }

    static Database of(Settings settings, PlanContext context) {
        Text url = settings.get(URL);
        Matcher file = Sqlite.ADDRESS.matcher(url.value());
        if (file.matches()) {
            return new Sqlite(
                    context.databasePath(new Text(file.group(1), url.span(), new int[0])),
                    settings.get(Endpoint.TIMEOUT));
        }
        return Postgres.of(url, ", or like `sqlite:fleet.db`", settings, context);
    }

    /** Any name as an SQL identifier. */
    static String quote(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }

    /** Opens a connection on which nothing counts until it is committed. */
    Connection connect(boolean writing) throws SQLException;

    /** Ends a connection from any thread, without waiting for the server. */
    default void drop(Connection connection) {
        try {
            // SQLite's driver ignores the first.
            connection.abort(Runnable::run);
            connection.close();
        } catch (SQLException gone) {
            // What was committed is safe, and the rest is rolled back either way.
        }
    }

    /** How long it may stay silent; 0 is for ever. */
    Duration timeout();

    /** A table's name as SQL. */
    String quoteTable(String name);

    /** The node's {@link #TABLE}, checked. */
    default String table(Settings settings, PlanContext context) {
        Text table = settings.get(TABLE);
        for (String part : table.value().split("\\.", 2)) {
            checkName(part, table.span(), context);
        }
        return table.value();
    }

    /** Reports a table's or column's name that cannot be used, and ends the planning. */
    default void checkName(String name, Span span, PlanContext context) {
        if (name.isEmpty() || name.indexOf('\0') >= 0) {
            throw context.refuse(span, "a name in a database cannot be empty or hold a NUL", "choose another");
        }
    }

    /** A query for a table's columns in order: name, type, and place in the primary key from 1, else 0. */
    PreparedStatement columnsOf(String table, Connection connection) throws SQLException;

    /** The column type that holds a field; for a geometry, as text. */
    String typeOf(FieldType type);

    /** Whether the values of some row are to blame, so that the same statement can succeed without it. */
    boolean blamesRow(SQLException failure);

    /** One line, such as {@code cannot read `buses` in postgresql://host/fleet: Connection refused}. */
    default IOException cannot(String action, SQLException failure) {
        return new IOException("cannot " + action + " in " + this + ": " + words(failure), failure);
    }

    /** The database's own message, or the network's. */
    static String words(SQLException failure) {
        return Trouble.of(failure).replaceFirst("^(ERROR|FATAL): ", "");
    }
}
