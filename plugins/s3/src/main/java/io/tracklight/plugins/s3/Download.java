package io.tracklight.plugins.s3;

import io.tracklight.store.RangeChannel;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a file piece by piece, and from memory where this process is writing it. */
final class Download extends InputStream {
    private final Bucket bucket;
    private final String file;
    private final @Nullable Upload upload;
    private List<Piece> pieces;
    private long position;
    private @Nullable RangeChannel current;

    Download(Bucket bucket, String file, @Nullable Upload upload, long offset) throws IOException {
        this.bucket = bucket;
        this.file = file;
        this.upload = upload;
        this.pieces = upload == null ? Piece.of(bucket, file) : List.of();
        this.position = offset;
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public int read(byte[] into, int from, int length) throws IOException {
        if (length == 0) {
            return 0;
        }
        int count = upload == null ? 0 : upload.read(position, into, from, length);
        if (count == 0) {
            count = fetch(ByteBuffer.wrap(into, from, length));
        } else {
            current = null;
        }
        position += Math.max(0, count);
        return count;
    }

    private int fetch(ByteBuffer into) throws IOException {
        if (current == null || current.position() == current.size()) {
            if (upload != null) {
                pieces = Piece.of(bucket, file);
            }
            Piece piece = pieces.stream()
                    .filter(each -> each.start() <= position && position < each.end())
                    .max(Comparator.comparingLong(Piece::end))
                    .orElse(null);
            if (piece == null) {
                return -1;
            }
            current = new RangeChannel(
                    piece.end() - piece.start(), (offset, range) -> bucket.read(piece.name(), offset, range, 0)
                            .count());
            current.position(position - piece.start());
        }
        return current.read(into);
    }
}
