package io.tracklight.state.journal;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tracklight.data.Bytes;
import io.tracklight.data.BytesReader;
import io.tracklight.data.Source;
import io.tracklight.node.Causes;
import io.tracklight.node.Inlet;
import io.tracklight.node.Intake;
import io.tracklight.node.MessageDecoder;
import io.tracklight.node.NodeFailure;
import io.tracklight.node.Reading;
import io.tracklight.node.Receiver;
import io.tracklight.node.StoredVersion;
import io.tracklight.node.StreamDecoder;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads a journal as a receiver that can rewind. Its position holds the decoder of every open connection. */
final class JournalReader implements Receiver {
    static final String POSITION = "journal";

    private static final int VERSION = 1;

    /** Stored by ordinal. */
    private enum Ending {
        OPEN,
        CLEAN,
        BROKEN
    }

    private static final class Connection {
        final long stream;
        final String peer;
        final StreamDecoder decoder;
        Ending ending = Ending.OPEN;

        Connection(long stream, String peer, Reading reading, byte @Nullable [] saved) {
            this.stream = stream;
            this.peer = peer;
            this.decoder = reading.stream(new Source(stream, peer + " line"), saved);
        }
    }

    private final Journal journal;
    private final Reading reading;
    private final MessageDecoder messages;
    private final Cursor cursor;
    private final Identities identities;
    private final SeenMessages seen;
    private boolean toldOfRepeats;
    private final Map<Long, Connection> connections = new LinkedHashMap<>();
    /** Connections whose decoders may still hold whole records. They are drained before the next entry is read. */
    private final Deque<Connection> undrained = new ArrayDeque<>();

    private long millis;
    private byte[] lastAttributeBytes = {};
    private Map<String, String> lastAttributes = Map.of();
    private byte[] lastPeer = {};
    private Source lastSource = new Source(0, " message");

    JournalReader(Journal journal, Reading reading, Map<String, byte[]> positions) {
        this.journal = journal;
        this.reading = reading;
        this.messages = reading.messages();
        this.identities = new Identities(positions);
        seen = new SeenMessages(positions);
        byte[] position = positions.get(POSITION);
        if (position == null) {
            cursor = new Cursor(journal, 0, 0);
            return;
        }
        BytesReader in = open(position);
        cursor = new Cursor(journal, in.readLong(), in.readLong());
        millis = in.readLong();
        while (in.hasMore()) {
            Connection connection = new Connection(in.readLong(), in.readText(), reading, in.readBlock());
            connections.put(connection.stream, connection);
            end(connection, Ending.values()[in.readByte()]);
        }
    }

    /** The last identities at the journal's end, from those at a reader's positions and the entries after them. */
    static long[] lastIdentities(Journal journal, Map<String, byte[]> positions) throws IOException {
        Identities identities = new Identities(positions);
        byte[] position = positions.get(POSITION);
        BytesReader in = position == null ? null : open(position);
        Cursor.DamageHandler leftToTheReader = (segment, offset, bytes, from, length) -> {};
        try (Cursor cursor =
                in == null ? new Cursor(journal, 0, 0) : new Cursor(journal, in.readLong(), in.readLong())) {
            for (Entry entry = cursor.next(leftToTheReader); entry != null; entry = cursor.next(leftToTheReader)) {
                identities.note(entry);
            }
        }
        return identities.toArray();
    }

    static long segmentOf(byte[] position) {
        return open(position).readLong();
    }

    private static BytesReader open(byte[] position) {
        return StoredVersion.check(new BytesReader(position), VERSION, "journal position");
    }

    @Override
    public Progress poll(Intake intake) throws IOException {
        boolean finished = journal.isFinished();
        while (drain(intake) && !intake.isFull()) {
            Entry entry = cursor.next((segment, offset, bytes, from, length) ->
                    rejectDamage(intake, segment, offset, bytes, from, length));
            if (entry != null) {
                take(entry, intake);
            } else if (undrained.isEmpty()) {
                return finished ? Progress.FINISHED : Progress.IDLE;
            }
        }
        return Progress.MORE;
    }

    /** Returns false if the intake fills first. */
    private boolean drain(Intake intake) {
        intake.takenInAt(millis);
        for (Connection connection = undrained.peek(); connection != null; connection = undrained.peek()) {
            if (decode(connection, intake)) {
                return false;
            }
            if (undrained.remove().ending != Ending.OPEN) {
                connections.remove(connection.stream);
            }
        }
        return true;
    }

    /** One peer that sends what cannot be read, such as a wrong header, must not stop the run at every replay. */
    private boolean decode(Connection connection, Intake intake) {
        try {
            boolean full = connection.decoder.drain(intake);
            if (connection.decoder.isRunaway()) {
                journal.refuse(connection.stream);
            }
            return full;
        } catch (NodeFailure unreadable) {
            connection.ending = Ending.BROKEN;
            Source source = new Source(connection.stream, connection.peer + " line");
            byte[] text = connection.decoder.undecoded();
            intake.reject(source, 1, 0, text, 0, text.length, "unreadable connection", Causes.of(unreadable));
            return false;
        }
    }

    private void take(Entry entry, Intake intake) {
        millis = entry.millis();
        Connection connection = connections.get(entry.stream());
        switch (entry.kind()) {
            case RESTART -> breakAll();
            case CONNECT -> {
                String peer = new String(entry.bytes(), entry.from(), entry.length(), UTF_8);
                connections.put(entry.stream(), new Connection(entry.stream(), peer, reading, null));
            }
            case BYTES -> {
                if (connection == null) {
                    Source source = new Source(entry.stream(), "journal offset");
                    intake.reject(
                            source,
                            cursor.offset(),
                            0,
                            entry.bytes(),
                            entry.from(),
                            entry.length(),
                            "unreadable connection",
                            "its start could not be read");
                } else {
                    connection.decoder.feed(entry.bytes(), entry.from(), entry.length());
                    undrained.add(connection);
                }
            }
            case END, BREAK -> {
                if (connection != null) {
                    end(connection, entry.kind() == Entry.Kind.END ? Ending.CLEAN : Ending.BROKEN);
                }
            }
            case MESSAGE, REJECT, IDENTIFIED_MESSAGE, IDENTIFIED_REJECT -> {
                identities.note(entry);
                BytesReader payload = new BytesReader(entry.bytes(), entry.from(), entry.length());
                payload.skip(entry.hasIdentity() ? Long.BYTES : 0);
                long number = payload.readLong();
                Source source = messageSource(entry.stream(), payload);
                int length = payload.readInt();
                int from = payload.skip(length);
                intake.takenInAt(millis);
                if (entry.kind() == Entry.Kind.REJECT || entry.kind() == Entry.Kind.IDENTIFIED_REJECT) {
                    intake.reject(source, number, 0, entry.bytes(), from, length, payload.readText(), "");
                } else {
                    Map<String, String> attributes = attributes(payload, from + length, entry.from() + entry.length());
                    if (!isRepeat(attributes)) {
                        messages.decode(source, number, attributes, entry.bytes(), from, length, intake);
                    }
                }
            }
        }
    }

    private boolean isRepeat(Map<String, String> attributes) {
        String series = attributes.get(Inlet.SERIES);
        if (series == null || seen.add(series, Long.parseLong(attributes.getOrDefault(Inlet.NUMBER, "0")))) {
            return false;
        }
        if (!toldOfRepeats) {
            toldOfRepeats = true;
            journal.warn("leaving out messages that it has had before, as a source sends them again after a restart");
        }
        return true;
    }

    /** Reads a message's peer, which is mostly that of the message before it. */
    private Source messageSource(long generation, BytesReader payload) {
        int length = payload.readInt();
        int from = payload.skip(length);
        if (lastSource.identity() != generation
                || !Arrays.equals(lastPeer, 0, lastPeer.length, payload.array(), from, from + length)) {
            lastPeer = Arrays.copyOfRange(payload.array(), from, from + length);
            lastSource = new Source(generation, new String(lastPeer, UTF_8) + " message");
        }
        return lastSource;
    }

    /** They too are mostly those of the message before. */
    private Map<String, String> attributes(BytesReader rest, int from, int end) {
        if (!Arrays.equals(lastAttributeBytes, 0, lastAttributeBytes.length, rest.array(), from, end)) {
            lastAttributeBytes = Arrays.copyOfRange(rest.array(), from, end);
            lastAttributes = new HashMap<>();
            while (rest.hasMore()) {
                lastAttributes.put(rest.readText(), rest.readText());
            }
        }
        return lastAttributes;
    }

    private void end(Connection connection, Ending ending) {
        connection.ending = ending;
        if (ending != Ending.OPEN) {
            connection.decoder.end(ending == Ending.CLEAN);
        }
        undrained.add(connection);
    }

    /** What follows a gap must not be joined to what came before it. */
    private void breakAll() {
        for (Connection connection : connections.values()) {
            if (connection.ending == Ending.OPEN) {
                end(connection, Ending.BROKEN);
            }
        }
    }

    private void rejectDamage(Intake intake, long segment, long offset, byte[] bytes, int from, int length) {
        String name = journal.describe(segment);
        String detail = "the last " + length + " bytes of the segment were half written or are damaged";
        intake.reject(Source.of(name, name + " offset"), offset, 0, bytes, from, length, "unreadable journal", detail);
        breakAll();
    }

    @Override
    public Map<String, byte[]> positions() {
        Bytes out = new Bytes(64);
        out.appendInt(VERSION);
        out.appendLong(cursor.segment());
        out.appendLong(cursor.offset());
        out.appendLong(millis);
        for (Connection connection : connections.values()) {
            out.appendLong(connection.stream);
            out.appendText(connection.peer);
            out.appendBlock(connection.decoder.save());
            out.append((byte) connection.ending.ordinal());
        }
        Map<String, byte[]> positions = new HashMap<>(Map.of(POSITION, out.toArray()));
        identities.saveTo(positions);
        seen.saveTo(positions);
        return positions;
    }

    @Override
    public long lag() {
        return cursor.lag();
    }

    @Override
    public Map<String, String> describePositions() {
        return Map.of(
                POSITION,
                "segment " + cursor.segment() + ", offset " + cursor.offset() + "; " + lag() + " bytes to read");
    }

    @Override
    public void close() throws IOException {
        cursor.close();
    }
}
