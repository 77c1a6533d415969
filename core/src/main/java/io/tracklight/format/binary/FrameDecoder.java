package io.tracklight.format.binary;

import io.tracklight.data.Bytes;
import io.tracklight.data.BytesReader;
import io.tracklight.data.Source;
import io.tracklight.node.Intake;
import io.tracklight.node.MessageDecoder;
import io.tracklight.node.StoredVersion;
import io.tracklight.node.StreamDecoder;
import org.jspecify.annotations.Nullable;

/** Finds the messages of a file or connection. Places are message numbers, from 1. */
final class FrameDecoder implements StreamDecoder {
    private static final int VERSION = 1;
    private static final int LONGEST_PREFIX = 5;

    private final Source source;
    private final Framing framing;
    private final MessageDecoder messages;
    private final Bytes buffer = new Bytes(0);
    private int position;
    private long count;
    /** What is still to be passed over of a message that is too long. */
    private long toSkip;

    private boolean ended;
    private boolean clean;

    FrameDecoder(Source source, Framing framing, MessageDecoder messages, byte @Nullable [] saved) {
        this.source = new Source(source.identity(), source.label().replaceFirst(" line$", " message"));
        this.framing = framing;
        this.messages = messages;
        if (saved != null) {
            BytesReader in = StoredVersion.check(new BytesReader(saved), VERSION, "place among binary messages");
            count = in.readLong();
            toSkip = in.readLong();
            ended = in.readByte() != 0;
            clean = in.readByte() != 0;
            buffer.append(in.readBlock());
        }
    }

    @Override
    public void feed(byte[] bytes, int from, int length) {
        if (position > 0) {
            System.arraycopy(buffer.array(), position, buffer.array(), 0, left());
            buffer.resize(left());
            position = 0;
        }
        buffer.append(bytes, from, length);
        ended = false;
    }

    @Override
    public void end(boolean cleanly) {
        ended = true;
        clean = cleanly;
    }

    @Override
    public boolean drain(Intake intake) {
        while (!intake.isFull()) {
            int skipped = (int) Math.min(toSkip, left());
            toSkip -= skipped;
            position += skipped;
            if (left() == 0) {
                toSkip = ended ? 0 : toSkip;
                return false;
            } else if (!(framing.delimited() ? takeDelimited(intake) : takeWhole(intake))) {
                if (!ended) {
                    return false;
                }
                reject(intake, left(), "the input broke off in the middle of a message");
            }
        }
        return true;
    }

    private boolean takeWhole(Intake intake) {
        if (left() > framing.maxSize()) {
            rejectOverlong(intake, Long.MAX_VALUE);
        } else if (ended && clean) {
            take(intake, 0, left());
        } else {
            return false;
        }
        return true;
    }

    private boolean takeDelimited(Intake intake) {
        long length = 0;
        for (int prefix = 1; prefix <= left(); prefix++) {
            byte digit = buffer.array()[position + prefix - 1];
            length |= (long) (digit & 0x7F) << (7 * (prefix - 1));
            if (digit < 0 && prefix < LONGEST_PREFIX) {
                continue;
            } else if (digit < 0 || length > framing.maxSize()) {
                rejectOverlong(intake, digit < 0 ? Long.MAX_VALUE : prefix + length);
                return true;
            } else if (prefix + length > left()) {
                return false;
            }
            take(intake, prefix, (int) length);
            return true;
        }
        return false;
    }

    private void take(Intake intake, int prefix, int length) {
        messages.decode(source, ++count, buffer.array(), position + prefix, length, intake);
        position += prefix + length;
    }

    /** The letter keeps the first byte alone, so that its event ID does not depend on how much had arrived. */
    private void rejectOverlong(Intake intake, long length) {
        reject(intake, 1, Framing.TOO_LONG);
        toSkip = length - 1;
    }

    private void reject(Intake intake, int length, String reason) {
        intake.reject(source, ++count, 0, buffer.array(), position, length, reason, "");
        position += length;
    }

    private int left() {
        return buffer.size() - position;
    }

    @Override
    public boolean isRunaway() {
        return toSkip > 2L * framing.maxSize();
    }

    @Override
    public byte[] save() {
        Bytes out = new Bytes(left() + 32);
        out.appendInt(VERSION);
        out.appendLong(count);
        out.appendLong(toSkip);
        out.append((byte) (ended ? 1 : 0));
        out.append((byte) (clean ? 1 : 0));
        out.appendBlock(buffer.array(), position, left());
        return out.toArray();
    }
}
