package io.tracklight.connector.net;

import io.tracklight.model.Key;
import io.tracklight.model.Settings;
import io.tracklight.model.Span;
import io.tracklight.node.PlanContext;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A server as a model names it. The host is looked up anew at each connection. */
public record Address(String host, int port) {
    /** With the slips of real models: a scheme in front, a semicolon for the colon, spaces. */
    private static final Pattern WRITTEN =
            Pattern.compile("\\s*(?:\\w+://)?(?:\\[([^\\]\\s]+)\\]|([^\\s:;/,@\\[\\]]+))\\s*[:;]\\s*(\\d{1,5})/?\\s*");

    private static final Pattern HOST =
            Pattern.compile("[^\\s:;/,@\\[\\]]+|\\[?[\\p{XDigit}.]*:[\\p{XDigit}.]*:[\\w:.%]*\\]?");

    private static final Pattern LOOPBACK =
            Pattern.compile("(?i)localhost|127(\\.\\d{1,3}){3}|\\[?(0{0,4}:){2,7}0{0,3}1\\]?");

    /** Reads {@code host:port} items. A bad one is reported, and ends the planning. */
    public static List<Address> parseAll(List<String> items, Span span, PlanContext context) {
        Set<Address> addresses = new LinkedHashSet<>();
        for (String item : items) {
            Matcher parts = WRITTEN.matcher(item);
            int port = parts.matches() ? Integer.parseInt(parts.group(3)) : 0;
            if (port > 0 && port <= 65535) {
                addresses.add(new Address(Objects.requireNonNullElse(parts.group(1), parts.group(2)), port));
            } else if (!item.isBlank()) {
                throw context.refuse(
                        span, "`" + item.strip() + "` is not a host and port", "write it like `localhost:9092`");
            }
        }
        if (addresses.isEmpty()) {
            throw context.refuse(span, "no server is given", "add one, like `localhost:9092`");
        }
        return List.copyOf(addresses);
    }

    /** Reads a host and a port that have a key each. */
    public static Address of(Settings settings, Key<String> host, Key<Integer> port, PlanContext context) {
        String name = settings.get(host);
        if (!HOST.matcher(name).matches()) {
            throw context.refuse(
                    settings.span(host),
                    "`" + name + "` is not a host name or IP address",
                    "give the host alone here, and its port in `" + port.name() + "`");
        }
        return new Address(name.replace("[", "").replace("]", ""), settings.get(port));
    }

    public static Address of(InetSocketAddress address) {
        return new Address(address.getAddress().getHostAddress(), address.getPort());
    }

    /** Whether it is plain, without a look-up, that the host is this machine. */
    public boolean isLoopback() {
        return LOOPBACK.matcher(host).matches();
    }

    public InetSocketAddress resolve() throws UnknownHostException {
        InetSocketAddress address = new InetSocketAddress(host, port);
        if (address.isUnresolved()) {
            throw new UnknownHostException(host);
        }
        return address;
    }

    @Override
    public String toString() {
        return (host.contains(":") ? "[" + host + "]" : host) + ":" + port;
    }
}
