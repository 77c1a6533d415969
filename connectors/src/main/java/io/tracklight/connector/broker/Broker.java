package io.tracklight.connector.broker;

import io.tracklight.connector.net.Address;
import io.tracklight.model.Key;
import io.tracklight.model.Settings;
import io.tracklight.model.ValueType;
import io.tracklight.net.Tls;
import io.tracklight.net.Trouble;
import io.tracklight.node.PlanContext;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A broker with the login, certificates and time-outs that a model gives for it.
 *
 * @param secure whether the connection uses TLS
 */
public record Broker(
        Address address,
        @Nullable String user,
        String password,
        boolean secure,
        Tls tls,
        Duration connectTimeout,
        Duration keepAlive) {

    private static final Key<String> URL = Key.required(
                    "url",
                    ValueType.TEXT,
                    "The broker's host. It may have a scheme and a port, as in `ssl://host:8883`.")
            .alias("host");
    private static final Key<Integer> PORT = Key.optional(
            "port", ValueType.whole(1, 65535), "The broker's port. Default: the usual one of its protocol.");
    private static final Key<String> USER =
            Key.optional("userName", ValueType.TEXT, "The user to log in as.").alias("user");
    private static final Key<String> PASSWORD = Key.optional("password", ValueType.VERBATIM, "That user's password.")
            .asSecret();
    private static final Key<Duration> CONNECT_TIMEOUT =
            Key.withDefault("connectTimeout", ValueType.DURATION, "\"10s\"", "How long one try to connect may take.");
    private static final Key<Duration> KEEP_ALIVE = Key.withDefault(
            "keepAlive",
            ValueType.DURATION,
            "\"30s\"",
            "The period of the heartbeat. A broker that is silent for about twice as long counts as gone.");

    private static final Duration LONGEST_WAIT = Duration.ofHours(12);
    private static final Pattern WRITTEN =
            Pattern.compile("(?:(\\w+)://)?(?:\\[([\\p{XDigit}:.]+)]|([\\w.-]+))(?::([1-9]\\d{0,4}))?/?");

    /**
     * How a protocol's brokers are addressed.
     *
     * @param scheme taken beside {@code tcp}; the same with an {@code s} is taken beside {@code ssl}
     */
    public record Protocol(String scheme, int port, int securePort) {}

    /** The keys of every broker's node, and then the node's own. */
    public static List<Key<?>> keysBefore(Key<?>... own) {
        List<Key<?>> keys = new ArrayList<>(List.of(URL, PORT, USER, PASSWORD, Tls.KEY, CONNECT_TIMEOUT, KEEP_ALIVE));
        keys.addAll(List.of(own));
        return keys;
    }

    public static Broker of(Settings settings, Protocol protocol, PlanContext context) {
        Matcher url = WRITTEN.matcher(settings.get(URL));
        List<String> plain = List.of("tcp", protocol.scheme());
        List<String> overTls = List.of("ssl", protocol.scheme() + "s");
        String scheme = url.matches() ? Objects.toString(url.group(1), "").toLowerCase(Locale.ROOT) : "?";
        if (!scheme.isEmpty() && !plain.contains(scheme) && !overTls.contains(scheme)) {
            throw context.refuse(
                    settings.span(URL),
                    "this is not the address of one broker",
                    "write it like `localhost`, `tcp://localhost:" + protocol.port() + "` or `ssl://localhost:"
                            + protocol.securePort() + "`; a login goes in `userName` and `password`");
        }
        Tls tls = Tls.of(settings, context);
        if (tls.isGiven() && plain.contains(scheme)) {
            throw context.refuse(
                    settings.span(URL), "`tls` is given, but this URL does not use it", "start it with `ssl://`");
        }
        boolean secure = tls.isGiven() || overTls.contains(scheme);
        int port = url.group(4) != null
                ? Integer.parseInt(url.group(4))
                : settings.find(PORT).orElse(secure ? protocol.securePort() : protocol.port());
        if (port > 65535 || port != settings.find(PORT).orElse(port)) {
            throw context.refuse(settings.span(URL), "this URL's port cannot be used", "give the port in `port` alone");
        }
        String user = settings.find(USER).filter(name -> !name.isEmpty()).orElse(null);
        String password = settings.find(PASSWORD).orElse("");
        if (user == null && !password.isEmpty()) {
            throw context.refuse(settings.span(PASSWORD), "a password needs a user", "add `userName`");
        }
        return new Broker(
                new Address(Objects.requireNonNullElse(url.group(2), url.group(3)), port),
                user,
                password,
                secure,
                tls,
                period(settings, CONNECT_TIMEOUT, context),
                period(settings, KEEP_ALIVE, context));
    }

    private static Duration period(Settings settings, Key<Duration> key, PlanContext context) {
        Duration period = settings.get(key);
        if (period.toSeconds() < 1 || period.compareTo(LONGEST_WAIT) > 0) {
            throw context.refuse(
                    settings.span(key),
                    "`" + key.name() + "` must be from 1 second to 12 hours",
                    "write it like `\"30s\"`; a bare number is milliseconds");
        }
        return period;
    }

    public IOException unreachable(Throwable failure) {
        return unreachable(Trouble.of(failure), failure);
    }

    public IOException unreachable(String why, Throwable failure) {
        return new IOException("cannot connect to " + this + ": " + why, failure);
    }

    public IOException loginRefused(Throwable failure) {
        return unreachable("it refused the login; check `userName` and `password`", failure);
    }

    public IOException lost(Throwable failure) {
        return new IOException("lost the connection to " + this + ": " + Trouble.of(failure), failure);
    }

    @Override
    public String toString() {
        return address.toString();
    }
}
