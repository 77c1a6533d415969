package io.tracklight.studio.runs;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.concurrent.CompletableFuture;

/** The end of what a process prints. It keeps up with a console sender at full speed, since it only copies bytes. */
final class Tail {
    private static final int KEPT = 64 << 10;

    private final byte[] ring = new byte[KEPT];
    private long total;

    /** Reads to the end of the stream, on a thread of its own. */
    CompletableFuture<Void> follow(InputStream in) {
        return CompletableFuture.runAsync(() -> drain(in), work -> {
            Thread thread = new Thread(work, "studio-run-output");
            thread.setDaemon(true);
            thread.start();
        });
    }

    private void drain(InputStream in) {
        byte[] chunk = new byte[KEPT];
        try (in) {
            for (int length = in.read(chunk); length >= 0; length = in.read(chunk)) {
                add(chunk, length);
            }
        } catch (IOException closed) {
            // The process has been killed, which its exit status tells.
        }
    }

    private synchronized void add(byte[] chunk, int length) {
        int at = (int) (total % KEPT);
        int first = Math.min(length, KEPT - at);
        System.arraycopy(chunk, 0, ring, at, first);
        System.arraycopy(chunk, first, ring, 0, length - first);
        total += length;
    }

    /** From the start of a line, unless one line fills it all. */
    synchronized String text() {
        if (total <= KEPT) {
            return new String(ring, 0, (int) total, UTF_8);
        }
        int at = (int) (total % KEPT);
        byte[] ordered = ByteBuffer.allocate(KEPT)
                .put(ring, at, KEPT - at)
                .put(ring, 0, at)
                .array();
        String text = new String(ordered, UTF_8);
        int firstEnd = text.indexOf('\n') + 1;
        return firstEnd == text.length() ? text : text.substring(firstEnd);
    }
}
