package io.tracklight.state.journal;

import static io.tracklight.node.Inlet.NO_IDENTITY;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.tracklight.data.Bytes;
import io.tracklight.node.Messages;
import java.util.Map;

/** Lays out the {@link Entry entries} of one write to a journal, and numbers its messages. For one thread at a time. */
final class Frames {
    private final long generation;
    private final Bytes out = new Bytes(1024);
    private final Bytes payload = new Bytes(1024);
    private long millis;
    private long messages;
    private String lastPeer = "";
    private byte[] lastPeerName = {};

    Frames(long generation) {
        this.generation = generation;
    }

    /** Starts a write whose entries have that intake time. Returns the buffer that they go into. */
    Bytes begin(long intakeMillis) {
        millis = intakeMillis;
        out.resize(0);
        return out;
    }

    void entry(Entry.Kind kind, long stream, byte[] bytes, int from, int length) {
        new Entry(kind, stream, millis, bytes, from, length).write(out);
    }

    void message(long identity, String peer, Map<String, String> attributes, byte[] bytes, int from, int length) {
        startPayload(identity, peer, bytes, from, length);
        if (!attributes.isEmpty()) {
            attributes.forEach((name, value) -> {
                payload.appendText(name);
                payload.appendText(value);
            });
        }
        endPayload(identity == NO_IDENTITY ? Entry.Kind.MESSAGE : Entry.Kind.IDENTIFIED_MESSAGE);
    }

    void messages(Messages batch) {
        byte[] bytes = batch.buffer().array();
        for (int i = 0; i < batch.count(); i++) {
            message(batch.identity(i), batch.peer(i), batch.attributes(i), bytes, batch.start(i), batch.length(i));
        }
    }

    void reject(long identity, String peer, String reason, byte[] message) {
        startPayload(identity, peer, message, 0, message.length);
        payload.appendText(reason);
        endPayload(identity == NO_IDENTITY ? Entry.Kind.REJECT : Entry.Kind.IDENTIFIED_REJECT);
    }

    private void startPayload(long identity, String peer, byte[] bytes, int from, int length) {
        if (!peer.equals(lastPeer)) {
            lastPeer = peer;
            lastPeerName = peer.getBytes(UTF_8);
        }
        payload.resize(0);
        if (identity != NO_IDENTITY) {
            payload.appendLong(identity);
        }
        payload.appendLong(++messages);
        payload.appendBlock(lastPeerName);
        payload.appendBlock(bytes, from, length);
    }

    private void endPayload(Entry.Kind kind) {
        entry(kind, generation, payload.array(), 0, payload.size());
    }
}
