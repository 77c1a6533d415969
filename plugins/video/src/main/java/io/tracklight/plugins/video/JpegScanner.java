package io.tracklight.plugins.video;

import io.tracklight.data.Bytes;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds JPEG images in a stream by their own markers, and passes over whatever stands between them. So it does not
 * depend on multipart headers, which cameras often get wrong.
 */
final class JpegScanner {
    static final int MOST_BYTES = 32 << 20;

    private static final int MARKER = 0xFF;
    private static final int START = 0xD8;
    private static final int END = 0xD9;

    /** An image, or as much as there was of one. */
    record Image(byte[] bytes, boolean whole) {}

    private final InputStream in;
    private final byte[] buffer = new byte[64 << 10];
    private final Bytes image = new Bytes(64 << 10);
    private int at;
    private int end;
    private boolean started;

    JpegScanner(InputStream in) {
        this.in = in;
    }

    /** Null at the end of the stream. */
    @Nullable
    Image next() throws IOException {
        if (!started && !findStart()) {
            return null;
        }
        started = false;
        image.resize(0);
        image.append((byte) MARKER);
        image.append((byte) START);
        while (image.size() <= MOST_BYTES && copyThroughMarker()) {
            int code = copyByte();
            while (code == MARKER && image.size() <= MOST_BYTES) {
                code = copyByte();
            }
            if (code == END) {
                return new Image(image.toArray(), true);
            } else if (code == START) {
                started = true;
                image.resize(image.size() - 2);
                break;
            } else if (code >= 0xC0 && (code < 0xD0 || code > END)) {
                // A segment with a length, which may hold a whole thumbnail.
                int high = copyByte();
                copy((high << 8 | copyByte()) - 2);
            }
        }
        return new Image(image.toArray(), false);
    }

    private boolean findStart() throws IOException {
        int previous = 0;
        for (long skipped = 0; fill(); skipped++) {
            int value = buffer[at++] & 0xFF;
            if (previous == MARKER && value == START) {
                return true;
            } else if (skipped > MOST_BYTES) {
                throw new IOException("there is no JPEG image in " + (MOST_BYTES >> 20) + " MB");
            }
            previous = value;
        }
        return false;
    }

    private boolean copyThroughMarker() throws IOException {
        while (image.size() <= MOST_BYTES && fill()) {
            int stop = at;
            while (stop < end && buffer[stop] != (byte) MARKER) {
                stop++;
            }
            boolean found = stop < end;
            copy(stop - at + (found ? 1 : 0));
            if (found) {
                return true;
            }
        }
        return false;
    }

    private int copyByte() throws IOException {
        if (!fill()) {
            return -1;
        }
        image.append(buffer[at]);
        return buffer[at++] & 0xFF;
    }

    private void copy(int count) throws IOException {
        for (int left = count; left > 0 && fill(); ) {
            int some = Math.min(left, end - at);
            image.append(buffer, at, some);
            at += some;
            left -= some;
        }
    }

    private boolean fill() throws IOException {
        if (at == end) {
            int count = in.read(buffer);
            at = 0;
            end = Math.max(0, count);
        }
        return at < end;
    }
}
