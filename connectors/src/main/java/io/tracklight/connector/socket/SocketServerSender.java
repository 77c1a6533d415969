package io.tracklight.connector.socket;

import io.tracklight.connector.net.Port;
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

/** Declares the sender that listens. */
public final class SocketServerSender implements SenderType {
    private static final Key<Integer> MAX_CONNECTIONS = Port.maxConnections(100);
    private static final Key<Duration> STALL_TIMEOUT = Key.withDefault(
            "stallTimeout",
            ValueType.DURATION,
            "\"2s\"",
            "How long a client with a full buffer may hold a batch back; with 0 no client ever slows the stream.");
    private static final Spec SPEC = new Spec(
            "SocketServerSender",
            "sender",
            "Listens on a TCP port and writes one record per line to every client.",
            """
            A client gets the records that flow while it is connected. Those that no client took are counted, and not \
            kept. Each client has a buffer of 4 MB. When that is full the stream waits, so that a reading client loses \
            nothing in a burst; a client that makes no room within `stallTimeout` misses whole records, with a warning, \
            until it has emptied its buffer. The only login is a client certificate (`tls`).""",
            List.of(Port.NUMBER, Port.BIND_ADDRESS, Tls.KEY, MAX_CONNECTIONS, STALL_TIMEOUT, Formats.FORMATTER));

    @Override
    public Spec spec() {
        return SPEC;
    }

    @Override
    public SenderPlan plan(Settings settings, Schema input, PlanContext context) {
        Port port = Port.of(settings, context);
        Supplier<Encoder> encoders = Formats.writing(settings, input, context);
        return new SenderPlan(
                1,
                false,
                task -> new Broadcaster(
                        port, settings.get(MAX_CONNECTIONS), settings.get(STALL_TIMEOUT), encoders.get(), task));
    }
}
