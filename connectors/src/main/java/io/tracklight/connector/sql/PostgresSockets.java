package io.tracklight.connector.sql;

import static java.util.Objects.requireNonNull;

import io.tracklight.net.Tls;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import java.util.Properties;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.postgresql.ssl.WrappedFactory;

/** Gives a node's certificates to the driver, which takes only the name of a public class and one piece of text. */
public final class PostgresSockets extends WrappedFactory {
    private static final Map<String, Tls> CONNECTING = new ConcurrentHashMap<>();

    /** For the driver alone. */
    public PostgresSockets(String ticket) {
        factory = requireNonNull(CONNECTING.get(ticket)).context().getSocketFactory();
    }

    static @Nullable Connection connect(String url, Properties properties, Tls tls) throws SQLException {
        String ticket = UUID.randomUUID().toString();
        // The context checks the certificate and the name, so the driver need only insist on TLS.
        properties.setProperty("sslmode", "require");
        properties.setProperty("sslfactory", PostgresSockets.class.getName());
        properties.setProperty("sslfactoryarg", ticket);
        CONNECTING.put(ticket, tls);
        try {
            return new org.postgresql.Driver().connect(url, properties);
        } finally {
            CONNECTING.remove(ticket);
        }
    }
}
