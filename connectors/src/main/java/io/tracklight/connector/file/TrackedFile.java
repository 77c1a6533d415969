package io.tracklight.connector.file;

import io.tracklight.data.Bytes;
import io.tracklight.data.BytesReader;
import io.tracklight.data.Source;
import io.tracklight.node.NodeFailure;
import io.tracklight.store.Folder;
import org.jspecify.annotations.Nullable;

/** How far one file has been read. It follows the file's content through renames. */
final class TrackedFile {
    private static final byte VERSION = 1;

    /** What is left to do with the file as it was last seen. */
    enum Stage {
        READING,
        /** All whole records are decoded; the decoder may hold the start of another. */
        CAUGHT_UP,
        /** The decoder holds nothing. */
        ENDED
    }

    private final String firstName;
    private final int generation;
    private Folder.Entry entry;
    /** What has been read; or, while there is no decoder, the start that the file is known by. */
    private Fingerprint known = Fingerprint.NOTHING;

    private byte @Nullable [] decoder;
    private Stage stage = Stage.READING;
    private byte @Nullable [] saved;
    /** Its number among the {@link Sightings}, where this receiver has made or replayed one. */
    private long sighting;

    /** The generation counts the files that had this name before. */
    TrackedFile(Folder.Entry entry, int generation) {
        this.firstName = entry.name();
        this.generation = generation;
        this.entry = entry;
    }

    TrackedFile(byte[] position) {
        BytesReader in = versioned(position);
        firstName = in.readText();
        generation = in.readInt();
        entry = new Folder.Entry(in.readText(), in.readLong(), in.readLong(), in.readLong());
        known = new Fingerprint(in.readLong(), in.readLong(), in.readLong());
        stage = Stage.values()[in.readByte()];
        decoder = in.hasMore() ? in.readBlock() : null;
        saved = position;
    }

    /** Starts a stored position. */
    static Bytes versioned() {
        Bytes out = new Bytes(128);
        out.append(VERSION);
        return out;
    }

    static BytesReader versioned(byte[] position) {
        BytesReader in = new BytesReader(position);
        if (in.readByte() != VERSION) {
            throw new NodeFailure("the saved file positions come from another version of Tracklight or another kind of"
                    + " receiver; run with --fresh to start over");
        }
        return in;
    }

    byte[] position() {
        if (saved == null) {
            Bytes out = versioned();
            out.appendText(firstName);
            out.appendInt(generation);
            out.appendText(entry.name());
            for (long number : new long[] {
                entry.size(), entry.modifiedMillis(), entry.key(), known.length(), known.head(), known.tail()
            }) {
                out.appendLong(number);
            }
            out.append((byte) stage.ordinal());
            if (decoder != null) {
                out.appendBlock(decoder);
            }
            saved = out.toArray();
        }
        return saved;
    }

    /** Names the file for as long as it is tracked. Nothing in it depends on when the file was found. */
    String identity() {
        return generation == 0 ? firstName : firstName + "/" + generation;
    }

    Source source(String nodeName) {
        return Source.of("file\0" + nodeName + "\0" + identity(), entry.name() + " line");
    }

    /** The file has grown, or has another name. */
    void seenAs(Folder.Entry now) {
        entry = now;
        stage = Stage.READING;
        saved = null;
    }

    void advance(Fingerprint reached, byte[] decoderState, Stage next) {
        if (reached.length() > 0 || known.length() == 0) {
            known = reached;
            decoder = decoderState;
        }
        stage = next;
        saved = null;
    }

    /** Takes the first bytes of a file of which nothing has been read. */
    void knowBy(Fingerprint start) {
        known = start;
        decoder = null;
        saved = null;
    }

    void sighted(long number) {
        sighting = number;
    }

    long sighting() {
        return sighting;
    }

    /** Whether it has records to give, and a crash would leave nothing to know it by. */
    boolean needsSighting() {
        return sighting == 0 && known.length() == 0 && entry.size() > 0;
    }

    Fingerprint known() {
        return known;
    }

    String firstName() {
        return firstName;
    }

    int generation() {
        return generation;
    }

    Folder.Entry entry() {
        return entry;
    }

    Fingerprint read() {
        return decoder == null ? Fingerprint.NOTHING : known;
    }

    byte @Nullable [] decoder() {
        return decoder;
    }

    Stage stage() {
        return stage;
    }
}
