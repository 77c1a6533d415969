package io.tracklight.state.checkpoint;

import static java.util.Objects.requireNonNull;

import io.tracklight.data.Bytes;
import io.tracklight.node.Stateful;
import io.tracklight.state.StoredFormat;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.zip.CRC32C;

/**
 * Streams one task's state into a part: the format, a block with the header, then blocks of entries. An entry is a key
 * and a value, each after its length. Memory stays at one block whatever the state's size.
 */
public final class PartWriter {
    static final StoredFormat FORMAT = new StoredFormat("checkpoint", "TLCP", 1);

    private static final int BLOCK_BYTES = 256 * 1024;

    private final OutputStream out;
    private final CRC32C crc = new CRC32C();
    private final Bytes block = new Bytes(1024);
    private int valueStart = -1;
    private long entries;
    private long size;

    private PartWriter(OutputStream out) {
        this.out = out;
    }

    /** Writes all of the state. The caller syncs and closes the stream. */
    public static PartWriter write(Stateful state, OutputStream out) throws IOException {
        PartWriter writer = new PartWriter(out);
        FORMAT.write(writer.block);
        writer.flush();
        state.saveHeader(writer.block);
        writer.flushBlock();
        try {
            state.saveEntries(writer::add);
        } catch (UncheckedIOException e) {
            throw requireNonNull(e.getCause());
        }
        writer.endEntry();
        writer.flushBlock();
        return writer;
    }

    public long entries() {
        return entries;
    }

    public long size() {
        return size;
    }

    public int crc() {
        return (int) crc.getValue();
    }

    private Bytes add(byte[] key, int from, int length) {
        endEntry();
        if (block.size() >= BLOCK_BYTES) {
            try {
                flushBlock();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        block.appendBlock(key, from, length);
        block.appendInt(0);
        valueStart = block.size();
        entries++;
        return block;
    }

    private void endEntry() {
        if (valueStart >= 0) {
            int end = block.size();
            block.resize(valueStart - Integer.BYTES);
            block.appendInt(end - valueStart);
            block.resize(end);
            valueStart = -1;
        }
    }

    private void flushBlock() throws IOException {
        Bytes length = new Bytes(Integer.BYTES);
        length.appendInt(block.size());
        emit(length);
        flush();
    }

    private void flush() throws IOException {
        emit(block);
        block.resize(0);
    }

    private void emit(Bytes bytes) throws IOException {
        out.write(bytes.array(), 0, bytes.size());
        crc.update(bytes.array(), 0, bytes.size());
        size += bytes.size();
    }
}
