package io.tracklight.connector.udp;

import io.tracklight.connector.net.Port;
import io.tracklight.connector.net.SizeLimit;
import io.tracklight.format.Formats;
import io.tracklight.model.Key;
import io.tracklight.model.Settings;
import io.tracklight.model.ValueType;
import io.tracklight.node.PlanContext;
import io.tracklight.node.ReceiverPlan;
import io.tracklight.node.ReceiverType;
import io.tracklight.node.Spec;
import java.util.List;

/** Declares the receiver of datagrams. */
public final class UdpReceiver implements ReceiverType {
    private static final Key<Long> BUFFER_SIZE = Key.withDefault(
            "bufferSize",
            ValueType.SIZE,
            "\"16MB\"",
            "The room to ask the system for, which a burst waits in. Linux gives at most `net.core.rmem_max`.");
    private static final Spec SPEC = new Spec(
            "UdpReceiver",
            "receiver",
            "Listens on a UDP port and reads the records in each datagram.",
            """
            A datagram may hold several lines, and needs no line end after the last. It may be as large as UDP allows, \
            almost 64 KB. No record spans two datagrams. What arrives is journalled before it is read. UDP cannot make \
            a peer wait and confirms nothing, so what comes while the node is down, or while its journal and \
            `bufferSize` are full, is lost. There is no encryption and no login.

            Under `--once` the node finishes a second after the last datagram, once there has been one.""",
            List.of(Port.NUMBER, Port.BIND_ADDRESS, BUFFER_SIZE, Formats.READER, Formats.METADATA));

    @Override
    public Spec spec() {
        return SPEC;
    }

    @Override
    public ReceiverPlan plan(Settings settings, PlanContext context) {
        Port port = Port.of(settings, context);
        int bufferSize = SizeLimit.of(settings, BUFFER_SIZE, context).bytes();
        return new ReceiverPlan.Journalled(
                Formats.reading(settings, context), (task, inlet) -> Datagrams.start(port, bufferSize, task, inlet));
    }
}
