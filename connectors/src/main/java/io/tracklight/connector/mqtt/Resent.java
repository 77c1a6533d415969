package io.tracklight.connector.mqtt;

import io.tracklight.connector.broker.Delivery;
import io.tracklight.data.Hash;
import io.tracklight.node.Inlet;
import java.util.BitSet;
import java.util.function.Predicate;

/**
 * Knows the messages that a broker sends again although they are in the journal. A packet ID alone proves nothing, as
 * it is free again once acknowledged. But acknowledgements keep their order, and a resumed session starts with all that
 * lack one, in their order and marked DUP. So the repeats are a connection's first messages, and the journal's last.
 */
final class Resent implements Predicate<Delivery> {
    private static final int PACKET_ID = 0xFFFF;
    private static final int NOT_BEGUN = -1;

    private final long[] journalled;
    private int next = NOT_BEGUN;

    Resent(long[] journalled) {
        this.journalled = journalled;
    }

    /** A hash whose low bits are the packet ID. */
    static long identity(long session, int packetId, String topic, byte[] payload) {
        long hash = Hash.combine(session, Delivery.identity(topic, payload));
        return packetId == 0 ? Inlet.NO_IDENTITY : (hash & ~PACKET_ID) | packetId;
    }

    @Override
    public boolean test(Delivery delivery) {
        if (delivery.identity() == Inlet.NO_IDENTITY) {
            return false;
        }
        if (next == NOT_BEGUN) {
            next = placeInTail(delivery.identity());
        }
        boolean repeated =
                delivery.maybeRepeated() && next < journalled.length && journalled[next] == delivery.identity();
        next = repeated ? next + 1 : journalled.length;
        return repeated;
    }

    /** The journal's end if the message is not among those that can be unacknowledged. */
    private int placeInTail(long identity) {
        int place = journalled.length;
        BitSet later = new BitSet();
        boolean acknowledged = false;
        for (int at = journalled.length - 1; at >= 0; at--) {
            // An ID that was used again shows that its message was acknowledged, and with it all before.
            acknowledged |= later.get((int) (journalled[at] & PACKET_ID));
            later.set((int) (journalled[at] & PACKET_ID));
            if (journalled[at] == identity) {
                if (acknowledged) {
                    // This very message has come under this ID before, so it may be one more of its kind.
                    return journalled.length;
                }
                place = at;
            }
        }
        return place;
    }
}
