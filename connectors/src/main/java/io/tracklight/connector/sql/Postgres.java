package io.tracklight.connector.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tracklight.connector.http.Endpoint;
import io.tracklight.data.FieldType;
import io.tracklight.model.Key;
import io.tracklight.model.Settings;
import io.tracklight.model.Span;
import io.tracklight.model.Text;
import io.tracklight.model.ValueType;
import io.tracklight.net.Tls;
import io.tracklight.node.NodeFailure;
import io.tracklight.node.PlanContext;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A PostgreSQL database, with or without PostGIS. */
public final class Postgres implements Database {
    static final Key<String> USER =
            Key.optional("userName", ValueType.TEXT, "The PostgreSQL user.").alias("user");

    /** How connections that write nothing show in {@code pg_stat_activity}. */
    static final String READER_NAME = "Tracklight reader";

    private static final Pattern ADDRESS = Pattern.compile("(?i)(?:jdbc:)?postg(?:res|resql|is)://"
            + "(?:([^/?\\s:]*)(?::([^/?\\s]*))?@)?([\\w.:,\\[\\]-]+/[^/?\\s]*)(?:\\?(.*))?");

    /** The server cuts a longer name short without an error. */
    private static final int LONGEST_NAME = 63;

    private final String address;
    private final Map<String, String> parameters;
    private final Tls tls;
    private final Duration connectTimeout;
    private final Duration timeout;

    private Postgres(String address, Map<String, String> parameters, Tls tls, Settings settings) {
        this.address = address;
        this.parameters = parameters;
        this.tls = tls;
        connectTimeout = settings.get(Endpoint.CONNECT_TIMEOUT);
        timeout = settings.get(Endpoint.TIMEOUT);
    }

    /** Plans a URL, with the user, password, certificates and time-outs beside it. */
    public static Postgres of(Text url, Settings settings, PlanContext context) {
        return of(url, "", settings, context);
    }

    static Postgres of(Text url, String otherForms, Settings settings, PlanContext context) {
        Matcher parts = ADDRESS.matcher(url.value());
        if (!parts.matches()) {
            throw context.refuse(
                    url.span(),
                    "this is not the URL of a database that Tracklight can use",
                    "write it like `postgresql://localhost:5432/fleet`" + otherForms);
        }
        // The driver gets the URL bare, since it logs one that it cannot read.
        Map<String, String> parameters = new HashMap<>();
        for (String pair : Objects.requireNonNullElse(parts.group(4), "").split("&")) {
            String[] sides = pair.split("=", 2);
            parameters.put(sides[0], sides.length == 1 ? "true" : Endpoint.decoded(sides[1]));
        }
        parameters.remove("");
        settings.find(USER)
                .or(() -> Optional.ofNullable(parts.group(1)).map(Endpoint::decoded))
                .ifPresent(user -> parameters.put("user", user));
        settings.find(Endpoint.PASSWORD)
                .or(() -> Optional.ofNullable(parts.group(2)).map(Endpoint::decoded))
                .ifPresent(password -> parameters.put("password", password));
        return new Postgres(parts.group(3), parameters, Tls.of(settings, context), settings);
    }

    @Override
    public Connection connect(boolean writing) throws SQLException {
        Properties properties = new Properties();
        properties.setProperty("connectTimeout", seconds(connectTimeout));
        properties.setProperty("socketTimeout", seconds(timeout));
        properties.setProperty("tcpKeepAlive", "true");
        properties.setProperty("reWriteBatchedInserts", "true");
        properties.putAll(parameters);
        properties.setProperty("ApplicationName", writing ? "Tracklight" : READER_NAME);
        // Text is then read as the type of the column that it meets, be that a time, a UUID or a geometry.
        properties.setProperty("stringtype", "unspecified");
        // A value must have one text, however often its statement has run.
        properties.setProperty("binaryTransfer", "false");
        // The driver would take any certificate for `require`.
        boolean secure = tls.isGiven() || "require".equalsIgnoreCase(parameters.get("sslmode"));
        String url = "jdbc:postgresql://" + address;
        Connection connection = secure
                ? PostgresSockets.connect(url, properties, tls)
                : new org.postgresql.Driver().connect(url, properties);
        if (connection == null) {
            throw new NodeFailure("cannot use the URL " + this + "; check its port");
        }
        try (Statement setUp = connection.createStatement()) {
            setUp.execute("SET TIME ZONE 'UTC'");
            connection.setAutoCommit(false);
            connection.setReadOnly(!writing);
            return connection;
        } catch (SQLException e) {
            drop(connection);
            throw e;
        }
    }

    private static String seconds(Duration duration) {
        return Long.toString(Math.min(duration.plusMillis(999).toSeconds(), Integer.MAX_VALUE / 1000));
    }

    @Override
    public Duration timeout() {
        return timeout;
    }

    @Override
    public String quoteTable(String name) {
        return Stream.of(name.split("\\.", 2)).map(Database::quote).collect(Collectors.joining("."));
    }

    @Override
    public void checkName(String name, Span span, PlanContext context) {
        Database.super.checkName(name, span, context);
        if (name.getBytes(UTF_8).length > LONGEST_NAME) {
            throw context.refuse(
                    span,
                    "`" + name + "` is too long a name for PostgreSQL",
                    "shorten it to " + LONGEST_NAME + " bytes");
        }
    }

    @Override
    public PreparedStatement columnsOf(String table, Connection connection) throws SQLException {
        PreparedStatement query = connection.prepareStatement("""
                SELECT attname, format_type(atttypid, atttypmod), coalesce(array_position(conkey, attnum), 0)
                FROM pg_attribute LEFT JOIN pg_constraint ON conrelid = attrelid AND contype = 'p'
                WHERE attrelid = to_regclass(?) AND attnum > 0 AND NOT attisdropped ORDER BY attnum""");
        query.setString(1, quoteTable(table));
        return query;
    }

    @Override
    public String typeOf(FieldType type) {
        return switch (type) {
            case BOOLEAN -> "boolean";
            case BYTE, INT16 -> "smallint";
            case INT32 -> "integer";
            case INT64 -> "bigint";
            case SINGLE, DOUBLE -> "double precision";
            case DATETIME -> "timestamptz";
            case TEXT, GEOMETRY -> "text";
            case LONGBINARY -> "bytea";
            case ARRAY, STRUCT, ANY -> "jsonb";
        };
    }

    /**
     * One key twice, bad data, a broken constraint, a value past a limit, a trigger's exception, or the code that PostGIS
     * gives a geometry it refuses.
     */
    @Override
    public boolean blamesRow(SQLException failure) {
        return String.valueOf(failure.getSQLState()).matches("(21|22|23|44)...|54000|P0001|XX000");
    }

    @Override
    public String toString() {
        return "postgresql://" + address;
    }
}
