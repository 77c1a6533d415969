package io.tracklight.plugins.s3;

import io.tracklight.data.Bytes;
import io.tracklight.store.Store;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A file being written. Its bytes go up as a {@link Piece} at each sync, and a second after a write at the latest. The
 * last of them stay in memory, so that a journal's reader needs no request while it keeps up.
 */
final class Upload extends Store.Output {
    /** More than a segment of a journal. */
    private static final int MOST_HELD_BYTES = 20 << 20;

    /** A closed file with more pieces is put together, to be read in one request. */
    private static final int MOST_PIECES = 8;

    private static final Executor SOON =
            CompletableFuture.delayedExecutor(1, TimeUnit.SECONDS, Executors.newCachedThreadPool(work -> {
                Thread thread = new Thread(work, "tracklight-s3-upload");
                thread.setDaemon(true);
                return thread;
            }));

    private final S3Store store;
    private final String file;
    private final Queue<Upload> earlier;

    /** Held through a request, which keeps pieces in order; writers and readers take only this object's own lock. */
    private final Object uploading = new Object();

    private final List<String> pieces = new ArrayList<>();
    /** A piece that failed may have arrived, or may yet, so it is sent again with the very same bytes. */
    private byte @Nullable [] unconfirmed;

    private long uploaded;

    private final Bytes held = new Bytes(1024);
    private long heldFrom;
    private boolean uploadDue;
    private boolean closed;
    private volatile boolean failing;

    /** The files beside it that are still open go up first, so that a kill leaves no hole between a journal's segments. */
    Upload(S3Store store, String file, List<Upload> earlier) {
        this.earlier = new ConcurrentLinkedQueue<>(earlier);
        this.store = store;
        this.file = file;
    }

    /** Refuses more while uploads fail, so that no more is at risk than came in before the first one did. */
    @Override
    public void write(byte[] bytes, int from, int length) throws IOException {
        if (failing || isFull()) {
            sync();
        }
        synchronized (this) {
            if (isFull()) {
                heldFrom += held.size();
                held.resize(0);
            }
            held.append(bytes, from, length);
            uploadSoon();
        }
    }

    private synchronized boolean isClosed() {
        return closed;
    }

    private synchronized boolean isFull() {
        return held.size() >= MOST_HELD_BYTES;
    }

    private synchronized void uploadSoon() {
        if (!uploadDue && !closed) {
            uploadDue = true;
            SOON.execute(this::uploadInBackground);
        }
    }

    private void uploadInBackground() {
        synchronized (this) {
            uploadDue = false;
            if (closed) {
                return;
            }
        }
        try {
            sync();
        } catch (IOException toldAtTheNextWrite) {
            uploadSoon();
        }
    }

    @Override
    public void sync() throws IOException {
        synchronized (uploading) {
            try {
                earlier.removeIf(Upload::isClosed);
                for (Upload other : earlier) {
                    other.sync();
                }
                for (long end = size(); uploaded < end; ) {
                    byte[] piece = unconfirmed != null ? unconfirmed : heldSince(uploaded);
                    unconfirmed = piece;
                    String name = uploaded == 0 ? file : Piece.name(file, uploaded);
                    store.putPiece(name, piece);
                    pieces.add(name);
                    uploaded += piece.length;
                    unconfirmed = null;
                }
                failing = false;
            } catch (IOException e) {
                failing = true;
                throw e;
            }
        }
    }

    private synchronized byte[] heldSince(long offset) {
        return Arrays.copyOfRange(held.array(), (int) (offset - heldFrom), held.size());
    }

    synchronized long size() {
        return heldFrom + held.size();
    }

    /** Returns the number of bytes, or -1 at the end, or 0 if those at that offset have left the memory. */
    synchronized int read(long offset, byte[] into, int from, int length) {
        if (offset >= size()) {
            return -1;
        } else if (offset < heldFrom) {
            return 0;
        }
        int count = (int) Math.min(length, size() - offset);
        System.arraycopy(held.array(), (int) (offset - heldFrom), into, from, count);
        return count;
    }

    @Override
    public void close() throws IOException {
        synchronized (uploading) {
            try {
                sync();
                if (pieces.size() > MOST_PIECES && isAllHeld()) {
                    store.putPiece(Piece.name(file, 0), heldSince(0));
                    store.removePieces(file, pieces.subList(1, pieces.size()));
                }
            } finally {
                pieces.clear();
                synchronized (this) {
                    closed = true;
                }
                store.forget(file);
            }
        }
    }

    private synchronized boolean isAllHeld() {
        return heldFrom == 0;
    }
}
