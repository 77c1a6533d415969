package io.tracklight.bolts;

import io.tracklight.data.Batch;
import io.tracklight.node.Backoff;
import io.tracklight.node.Causes;
import io.tracklight.node.Sender;
import io.tracklight.node.Stateful;
import io.tracklight.plan.PlannedNode;
import io.tracklight.runtime.Task;
import java.io.IOException;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * Feeds one task of a sender, and rides out its destination's absence. Waiting blocks the task, which holds the stream
 * back as far as the receivers; skipping sends the records to the dead letters while another thread reconnects.
 */
final class SenderStage implements Stage {
    private final Task task;
    private final PlannedNode.Sending node;
    private final Backoff backoff = new Backoff();
    private volatile @Nullable Sender sender;
    private volatile @Nullable Thread reconnecting;
    /** Why the destination is down; null while it is not known to be. */
    private volatile @Nullable String trouble;

    private boolean unsynced;

    SenderStage(Task task, PlannedNode.Sending node) {
        this.task = task;
        this.node = node;
    }

    /** Opens before there is anything to send, so that a listener listens and a wrong address shows. */
    @Override
    public void start(long checkpoint) {
        if (reconnecting == null) {
            tryOpen();
        }
    }

    @Override
    public void process(String input, Batch batch) throws IOException {
        for (Sender open = reach(); open != null; open = reach()) {
            BitSet refused = new BitSet();
            try {
                unsynced = true;
                open.send(batch, (from, row, reason, detail) -> {
                    if (from == batch) {
                        refused.set(row);
                    }
                    task.reject(from, row, reason, detail);
                });
                delivered(batch, refused);
                return;
            } catch (IOException e) {
                down(e);
                if (e instanceof Sender.Unconfirmed && !node.skipWhenDown()) {
                    throw e;
                }
            }
        }
        for (int row = 0; row < batch.size(); row++) {
            task.reject(batch, row, "skipped while the destination was down", String.valueOf(trouble));
        }
    }

    private void delivered(Batch batch, BitSet refused) {
        refused.flip(0, batch.size());
        int count = refused.cardinality();
        task.emitted(
                count == batch.size() ? batch : batch.select(refused.stream().toArray(), count));
        if (trouble != null) {
            trouble = null;
            backoff.reset();
            task.info("the destination is taking records again");
        }
    }

    @Override
    public @Nullable Stateful settle() throws IOException {
        Sender open = unsynced ? reach() : null;
        if (open != null) {
            try {
                open.sync(task);
            } catch (IOException e) {
                down(e);
                if (!node.skipWhenDown()) {
                    throw e;
                }
            }
        }
        unsynced = false;
        return null;
    }

    /** The open sender; null if the destination is down and is to be skipped. */
    private @Nullable Sender reach() {
        if (!node.skipWhenDown()) {
            reconnect();
        } else if (sender == null && reconnecting == null) {
            Thread thread = new Thread(this::reconnectInBackground, "tracklight-reconnect-" + node.name());
            thread.setDaemon(true);
            reconnecting = thread;
            thread.start();
        }
        return sender;
    }

    private void reconnect() {
        while (sender == null) {
            task.pause(backoff.nextMillis());
            tryOpen();
        }
    }

    private void reconnectInBackground() {
        try {
            reconnect();
        } catch (RuntimeException e) {
            task.fail(0, e);
        } finally {
            reconnecting = null;
        }
    }

    private void tryOpen() {
        try {
            if (sender == null) {
                sender = node.plan().factory().open(task);
            }
        } catch (IOException e) {
            down(e);
        }
    }

    private void down(IOException cause) {
        trouble = Causes.of(cause);
        if (node.skipWhenDown()) {
            task.warn(trouble + "; skipping until it is back");
        } else {
            task.retrying(Causes.of(cause), "the stream waits for it");
        }
        try {
            closeSender();
        } catch (IOException e) {
            cause.addSuppressed(e);
        }
    }

    private void closeSender() throws IOException {
        Sender open = sender;
        sender = null;
        if (open != null) {
            open.close();
        }
    }

    @Override
    public void advance(long watermark) {}

    @Override
    public void end() {}

    @Override
    public void close() throws IOException {
        Thread thread = reconnecting;
        if (thread != null) {
            thread.interrupt();
        }
        closeSender();
    }
}
