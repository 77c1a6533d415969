package io.tracklight.connector.socket;

import io.tracklight.connector.net.Port;
import io.tracklight.format.Formats;
import io.tracklight.model.Key;
import io.tracklight.model.Settings;
import io.tracklight.net.Tls;
import io.tracklight.node.PlanContext;
import io.tracklight.node.ReceiverPlan;
import io.tracklight.node.ReceiverType;
import io.tracklight.node.Spec;
import java.time.Duration;
import java.util.List;

/** Declares the receiver that listens. */
public final class SocketServerReceiver implements ReceiverType {
    private static final Key<Integer> MAX_CONNECTIONS = Port.maxConnections(10_000);
    private static final Key<Duration> IDLE_TIMEOUT = Inflow.idleTimeout("0");
    private static final Spec SPEC = new Spec(
            "SocketServerReceiver",
            "receiver",
            "Listens on a TCP port and reads the records of every client.",
            """
            Each client's records keep their order. What arrives is journalled before it is read, and a full journal \
            makes the clients wait. If a connection breaks in the middle of a line, that fragment goes to the dead \
            letters; if the client closes it in good order, a last line needs no line end. A client that has vanished is \
            noticed after a minute. The only login is a client certificate (`tls`).

            Under `--once` the node finishes when its clients have come and gone: at least one has sent something, none \
            is connected, and a second has passed.""",
            List.of(
                    Port.NUMBER,
                    Port.BIND_ADDRESS,
                    Tls.KEY,
                    MAX_CONNECTIONS,
                    IDLE_TIMEOUT,
                    Formats.READER,
                    Formats.METADATA));

    @Override
    public Spec spec() {
        return SPEC;
    }

    @Override
    public ReceiverPlan plan(Settings settings, PlanContext context) {
        Port port = Port.of(settings, context);
        return new ReceiverPlan.Journalled(
                Formats.reading(settings, context),
                (task, inlet) ->
                        Reception.start(port, settings.get(MAX_CONNECTIONS), settings.get(IDLE_TIMEOUT), task, inlet));
    }
}
