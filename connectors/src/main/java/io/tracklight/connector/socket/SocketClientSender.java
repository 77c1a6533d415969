package io.tracklight.connector.socket;

import io.tracklight.connector.net.Address;
import io.tracklight.data.Schema;
import io.tracklight.format.Formats;
import io.tracklight.model.Key;
import io.tracklight.model.Settings;
import io.tracklight.model.ValueType;
import io.tracklight.net.Tls;
import io.tracklight.node.Encoder;
import io.tracklight.node.PlanContext;
import io.tracklight.node.SenderPlan;
import io.tracklight.node.SenderType;
import io.tracklight.node.Spec;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;

/** Declares the sender that connects to a server. */
public final class SocketClientSender implements SenderType {
    private static final Key<String> HOST = Key.required("ip", ValueType.TEXT, "The server's host name or IP address.")
            .alias("ipAddress", "host");
    private static final Key<Duration> WRITE_TIMEOUT = Key.withDefault(
            "writeTimeout",
            ValueType.DURATION,
            "0",
            "Gives up a connection that has taken nothing for this long, perhaps in the middle of a line; 0 is never."
                    + " Set it with `\"whenDown\": \"skip\"`.");
    private static final Spec SPEC = new Spec(
            "SocketClientSender",
            "sender",
            "Connects to a TCP server and writes one record per line.",
            """
            While the server is down or does not read, the stream waits for it, with a warning. Before each write the \
            node checks that the server has not closed the connection, and connects again if it has; so the server must \
            keep its own side open, even if it never answers. Answers are thrown away. TCP confirms nothing, so what is \
            on its way when a connection breaks can be lost.""",
            List.of(HOST, Tcp.SERVER_PORT, Tls.KEY, Tcp.CONNECT_TIMEOUT, WRITE_TIMEOUT, Formats.FORMATTER));

    @Override
    public Spec spec() {
        return SPEC;
    }

    @Override
    public SenderPlan plan(Settings settings, Schema input, PlanContext context) {
        Supplier<Encoder> encoders = Formats.writing(settings, input, context);
        Address server = Address.of(settings, HOST, Tcp.SERVER_PORT, context);
        Tls tls = Tls.of(settings, context);
        return new SenderPlan(
                1,
                false,
                task -> new SocketWriter(
                        server,
                        tls,
                        settings.get(Tcp.CONNECT_TIMEOUT),
                        settings.get(WRITE_TIMEOUT),
                        encoders.get(),
                        task));
    }
}
