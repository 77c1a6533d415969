package io.tracklight.testkit.contract;

import io.tracklight.data.Batch;
import io.tracklight.node.Backoff;
import io.tracklight.node.Causes;
import io.tracklight.node.Sender;
import io.tracklight.node.SenderPlan;
import io.tracklight.node.TaskContext;
import io.tracklight.testkit.RecordingOutput;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One task of a sender, retried and rewound as the runtime does it. For one thread at a time. */
public final class DrivenSender implements Closeable {
    private final SenderPlan plan;
    private final TaskContext task;
    private final RecordingOutput rejects = new RecordingOutput();
    private final Backoff backoff = new Backoff();
    private final List<Batch> sinceCheckpoint = new ArrayList<>();
    private int sent;
    private long nextLine = 1;
    private volatile @Nullable Sender sender;

    public DrivenSender(SenderPlan plan, TaskContext task) {
        this.plan = plan;
        this.task = task;
    }

    /** Opens before there is anything to send, and only warns if it cannot. */
    public DrivenSender start() {
        try {
            sender = plan.factory().open(task);
        } catch (IOException e) {
            task.warn(Causes.of(e));
        }
        return this;
    }

    /** Returns once the sender has taken those {@link Lines} as one batch. */
    public void send(List<String> lines) throws InterruptedException {
        sinceCheckpoint.add(Lines.batch(nextLine, lines));
        nextLine += lines.size();
        catchUp(false);
    }

    /** Returns once the sender has called all so far safe. */
    public void checkpoint() throws InterruptedException {
        catchUp(true);
        sinceCheckpoint.clear();
        sent = 0;
    }

    private void catchUp(boolean sync) throws InterruptedException {
        while (true) {
            try {
                Sender open = sender;
                if (open == null) {
                    open = plan.factory().open(task);
                    sender = open;
                }
                for (; sent < sinceCheckpoint.size(); sent++) {
                    open.send(sinceCheckpoint.get(sent), rejects);
                }
                if (sync) {
                    open.sync(rejects);
                }
                backoff.reset();
                return;
            } catch (IOException e) {
                if (e instanceof Sender.Unconfirmed || sent == sinceCheckpoint.size()) {
                    sent = 0;
                }
                task.warn(Causes.of(e));
                drop(e);
                Thread.sleep(backoff.nextMillis());
            }
        }
    }

    private void drop(IOException cause) {
        try {
            close();
        } catch (IOException e) {
            cause.addSuppressed(e);
        }
    }

    public List<RecordingOutput.Rejected> rejected() {
        return rejects.rejected();
    }

    @Override
    public void close() throws IOException {
        try (Sender closing = sender) {
            sender = null;
        }
    }
}
