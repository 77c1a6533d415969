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

/** Declares the receiver that connects to several servers. */
public final class MultiSocketReceiver implements ReceiverType {
    private static final Key<List<String>> SERVERS =
            Key.required("servers", ValueType.listOf(ValueType.TEXT), "Each as `host:port`.");
    private static final Spec SPEC = new Spec(
            "MultiSocketReceiver",
            "receiver",
            "Connects to several TCP servers and reads their records, which have the same fields.",
            "Each server's records keep their order, and a server that is down holds up no other.\n\n" + Dialer.HELP,
            List.of(SERVERS, Tls.KEY, Tcp.CONNECT_TIMEOUT, Dialer.IDLE_TIMEOUT, Formats.READER, Formats.METADATA));

    @Override
    public Spec spec() {
        return SPEC;
    }

    @Override
    public ReceiverPlan plan(Settings settings, PlanContext context) {
        Reading reading = Formats.reading(settings, context);
        List<Address> servers = Address.parseAll(settings.get(SERVERS), settings.span(SERVERS), context);
        return new ReceiverPlan.Journalled(reading, Dialer.feedFrom(servers, settings, context));
    }
}
