package io.tracklight.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tracklight.data.Bytes;
import io.tracklight.data.BytesReader;
import io.tracklight.data.Source;
import io.tracklight.node.Intake;
import io.tracklight.node.Internal;
import io.tracklight.node.NodeFailure;
import io.tracklight.node.StreamDecoder;
import java.nio.charset.Charset;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * What the decoders of text formats share: the undecoded bytes as UTF-8, places, the size limit, and saving.
 *
 * <p>A decoder's results depend on the bytes alone, never on how they were cut, so a replay gives the same event IDs.
 */
@Internal
public abstract class TextDecoder implements StreamDecoder {
    /** How many bytes may be read past {@link #limit}. */
    private static final int SLACK = 24;

    private static final byte VERSION = 1;

    /** The undecoded text runs from {@link #position} to {@link #limit}, where a sentinel stops every scan. */
    protected byte[] bytes = new byte[SLACK];

    protected int position;
    protected int limit;

    /** The line at {@link #position}. */
    protected long line;

    protected final int maxRecordSize;
    protected final Values values;

    private final String format;
    private final Charset charset;
    private final byte sentinel;
    private final @Nullable Transcoder transcoder;
    private final Bytes buffer = new Bytes(SLACK);
    private Source source = new Source(0, "");
    private boolean ended;
    private boolean endedCleanly;
    private boolean isMessage;
    private long place;
    private int part;
    /** What has been fed since an overlong record was rejected; negative once another record has followed. */
    private long sinceOverlong = -1;

    /**
     * Makes a decoder that has yet to be started.
     *
     * @param format tells this decoder's saved state from that of another
     */
    protected TextDecoder(String format, byte sentinel, Layout layout, TextOptions options) {
        this.format = format + " in " + options.charset().name();
        this.charset = options.charset();
        this.sentinel = sentinel;
        this.maxRecordSize = options.maxRecordSize();
        this.values = new Values(layout);
        this.transcoder = options.charset().equals(UTF_8) ? null : new Transcoder(options.charset());
    }

    /** Takes one step, such as a record or a header. False if that needs more bytes. */
    protected abstract boolean decodeNext(Intake intake);

    /** Forgets all about the source so far. */
    protected abstract void reset();

    protected abstract void saveState(Bytes out);

    protected abstract void restoreState(BytesReader saved);

    final void start(Source next) {
        source = next;
        position = limit = part = 0;
        line = 1;
        place = 0;
        ended = false;
        buffer.resize(0);
        if (transcoder != null) {
            transcoder.reset();
        }
        reset();
    }

    @Override
    public final void feed(byte[] more, int from, int length) {
        if (position > 0) {
            System.arraycopy(bytes, position, bytes, 0, limit - position);
            buffer.resize(limit - position);
            position = 0;
        }
        if (transcoder == null) {
            buffer.append(more, from, length);
        } else {
            transcoder.transcode(more, from, length, buffer);
        }
        ended = false;
        sinceOverlong += sinceOverlong < 0 ? 0 : length;
        seal();
    }

    @Override
    public final void end(boolean clean) {
        if (transcoder != null) {
            transcoder.end(buffer);
        }
        ended = true;
        endedCleanly = clean;
        seal();
    }

    private void seal() {
        bytes = buffer.reserve(SLACK);
        limit = buffer.size();
        bytes[limit] = sentinel;
    }

    @Override
    public final boolean drain(Intake intake) {
        if (line == 1 && transcoder == null && limit - position >= 2 && startsAsUtf16()) {
            throw unreadable("the text is UTF-16, not UTF-8; set the reader's `charset` to `UTF-16`");
        }
        values.fill(intake);
        while (isMessage || !intake.isFull()) {
            if (position == limit || !decodeNext(intake)) {
                return false;
            }
        }
        return true;
    }

    private boolean startsAsUtf16() {
        int mark = Bytes.intAt(bytes, position) & 0xFFFF;
        return place == 0 && (mark == 0xFEFF || mark == 0xFFFE);
    }

    final void decodeMessage(Source from, long messagePlace, byte[] message, int start, int length, Intake intake) {
        start(from);
        isMessage = true;
        place = messagePlace;
        feed(message, start, length);
        end(true);
        try {
            drain(intake);
        } catch (NodeFailure unreadable) {
            // The next message may well be readable.
            reject(intake, limit, "the message cannot be read", String.valueOf(unreadable.getMessage()));
        }
    }

    /** Whether no more bytes will come for now. */
    protected final boolean ended() {
        return ended;
    }

    /** Whether the bytes stop in the middle of the input, as when a connection broke. */
    protected final boolean brokeOff() {
        return ended && !endedCleanly;
    }

    /** The length of the UTF-8 byte-order mark at that offset, or 0. Joined files have one at the start of each. */
    protected final int byteOrderMark(int at) {
        return (Bytes.intAt(bytes, at) & 0xFFFFFF) == 0xBFBBEF ? 3 : 0;
    }

    /** Keeps the record whose {@link #values} are set, and whose text runs from {@link #position} to there. */
    protected final void accept(Intake intake, int end) {
        nextPlace();
        intake.accept(source, place, part++, bytes, position, end - position);
    }

    protected final void reject(Intake intake, int end, String reason, String detail) {
        nextPlace();
        intake.reject(source, place, part++, bytes, position, end - position, reason, detail);
    }

    protected final void reject(Intake intake, int end, Problem problem) {
        reject(intake, end, problem.reason(), problem.detail());
    }

    /** Rejects a record of which more than the limit is at hand. */
    protected final void rejectOverlong(Intake intake) {
        reject(
                intake,
                position + maxRecordSize,
                "the record is longer than the reader's `maxRecordSize`",
                "the limit is " + maxRecordSize + " bytes");
        sinceOverlong = 0;
    }

    @Override
    public final boolean isRunaway() {
        return sinceOverlong > 2L * maxRecordSize;
    }

    @Override
    public final byte[] undecoded() {
        return Arrays.copyOfRange(bytes, position, limit);
    }

    /** The records from here on stand under that header. */
    protected final void setHeader(String header) {
        if (!header.equals(source.header())) {
            source = new Source(source.identity(), source.label(), header);
        }
    }

    /** A dead letter holds UTF-8, unless it is the very bytes that were not. */
    final byte[] asMessage(String header, byte[] text) {
        Charset held = Words.isUtf8(text, 0, text.length) ? UTF_8 : charset;
        String record = new String(text, held);
        Bytes message = new Bytes(text.length);
        if (Arrays.equals(record.getBytes(held), text)) {
            message.append(inContext(header, record).getBytes(charset));
        } else {
            // Still not text in this charset, so it must be rejected again as it is.
            message.append(inContext(header, "").getBytes(charset));
            message.append(text);
        }
        return message.toArray();
    }

    /** One record with what it needs around it to be read by itself. */
    protected abstract String inContext(String header, String record);

    protected final void rejectFragment(Intake intake) {
        reject(intake, limit, "the input broke off in the middle of a record", "");
    }

    /** For a source of which no record can be read. */
    protected final NodeFailure unreadable(String cause) {
        return new NodeFailure(isMessage ? cause : source.label() + " " + line + ": " + cause);
    }

    private void nextPlace() {
        sinceOverlong = -1;
        if (!isMessage && place != line) {
            place = line;
            part = 0;
        }
    }

    @Override
    public final byte[] save() {
        Bytes out = new Bytes(limit - position + 128);
        out.append(VERSION);
        out.appendText(format);
        out.appendLong(line);
        out.appendLong(place);
        out.appendInt(part);
        out.append((byte) (!ended ? 0 : endedCleanly ? 1 : 2));
        out.appendBlock(bytes, position, limit - position);
        if (transcoder != null) {
            transcoder.save(out);
        }
        saveState(out);
        return out.toArray();
    }

    final void restore(byte[] state) {
        BytesReader saved = new BytesReader(state);
        String savedFormat = saved.readByte() == VERSION ? saved.readText() : "a format of another version";
        if (!savedFormat.equals(format)) {
            throw new NodeFailure("the saved state read this source as " + savedFormat + ", and the model says "
                    + format + "; start over with `--fresh`");
        }
        line = saved.readLong();
        place = saved.readLong();
        part = saved.readInt();
        byte ending = saved.readByte();
        ended = ending != 0;
        endedCleanly = ending == 1;
        buffer.append(saved.readBlock());
        seal();
        if (transcoder != null) {
            transcoder.restore(saved);
        }
        restoreState(saved);
    }
}
