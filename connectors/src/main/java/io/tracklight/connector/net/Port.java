package io.tracklight.connector.net;

import io.tracklight.model.Key;
import io.tracklight.model.Settings;
import io.tracklight.model.ValueType;
import io.tracklight.net.Tls;
import io.tracklight.net.Trouble;
import io.tracklight.node.NodeFailure;
import io.tracklight.node.PlanContext;
import io.tracklight.node.TaskContext;
import java.net.Inet4Address;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.net.StandardProtocolFamily;

/** Where a node listens, and its certificates if it has {@link Tls#KEY}. */
public record Port(Address address, Tls tls) {
    public static final Key<Integer> NUMBER = Key.required(
            "port", ValueType.PORT, "The port to listen on; 0 takes a free one. The start-up line names it.");
    public static final Key<String> BIND_ADDRESS = Key.optional(
            "bindAddress",
            ValueType.TEXT,
            "The address to listen on. Default: `127.0.0.1`, this machine alone; `0.0.0.0` lets in anybody who can reach it.");

    public static Port of(Settings settings, PlanContext context) {
        return new Port(
                new Address(context.bindAddress(settings.find(BIND_ADDRESS)), settings.get(NUMBER)),
                Tls.ofListener(settings, context));
    }

    public static Key<Integer> maxConnections(int fallback) {
        return Key.withDefault(
                "maxConnections",
                ValueType.whole(1, 1_000_000),
                String.valueOf(fallback),
                "The most clients at a time. One more is disconnected at once, with a warning.");
    }

    public static String turnedAway(int maxConnections) {
        return "turned a client away: " + maxConnections + " are connected, the limit set by `maxConnections`";
    }

    /** An IPv6 socket on {@code 0.0.0.0} would listen on every IPv6 address too. */
    public static StandardProtocolFamily familyOf(InetSocketAddress local) {
        return local.getAddress() instanceof Inet4Address ? StandardProtocolFamily.INET : StandardProtocolFamily.INET6;
    }

    public static void announce(SocketAddress bound, TaskContext task) {
        task.info("listening on " + Address.of((InetSocketAddress) bound));
    }

    /** Whether it is plain, without a look-up, that only this machine can connect. */
    public boolean isLoopback() {
        return address.isLoopback();
    }

    public NodeFailure unusable(Exception cause) {
        return new NodeFailure(
                "cannot listen on " + address + ": " + Trouble.of(cause) + "; choose another `port` or `bindAddress`",
                cause);
    }
}
