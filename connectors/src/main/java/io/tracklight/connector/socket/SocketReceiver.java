package io.tracklight.connector.socket;

import io.tracklight.connector.net.Address;
import io.tracklight.format.Formats;
import io.tracklight.model.Key;
import io.tracklight.model.Settings;
import io.tracklight.model.ValueType;
import io.tracklight.net.Tls;
import io.tracklight.node.PlanContext;
import io.tracklight.node.Reading;
import io.tracklight.node.ReceiverPlan;
import io.tracklight.node.ReceiverType;
import io.tracklight.node.Spec;
import java.util.List;

/** Declares the receiver that connects to one server. */
public final class SocketReceiver implements ReceiverType {
    private static final Key<String> HOST = Key.required(
                    "ipAddress", ValueType.TEXT, "The server's host name or IP address.")
            .alias("ip", "host");
    private static final Spec SPEC = new Spec(
            "SocketReceiver",
            "receiver",
            "Connects to a TCP server and reads its records.",
            Dialer.HELP,
            List.of(
                    HOST,
                    Tcp.SERVER_PORT,
                    Tls.KEY,
                    Tcp.CONNECT_TIMEOUT,
                    Dialer.IDLE_TIMEOUT,
                    Formats.READER,
                    Formats.METADATA));

    @Override
    public Spec spec() {
        return SPEC;
    }

    @Override
    public ReceiverPlan plan(Settings settings, PlanContext context) {
        Reading reading = Formats.reading(settings, context);
        Address server = Address.of(settings, HOST, Tcp.SERVER_PORT, context);
        return new ReceiverPlan.Journalled(reading, Dialer.feedFrom(List.of(server), settings, context));
    }
}
