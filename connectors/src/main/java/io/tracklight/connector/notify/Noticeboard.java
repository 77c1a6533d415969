package io.tracklight.connector.notify;

import io.tracklight.data.Batch;
import io.tracklight.node.Causes;
import io.tracklight.node.Rejects;
import io.tracklight.node.TaskContext;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Shows each notification among the run's messages, and copies it to the inbox of the run's studio, if it has one. The
 * model has not asked for the studio, so one that is gone does not hold the stream back.
 */
final class Noticeboard implements Channel {
    private static final long SLOW_NANOS = 5_000_000_000L;

    private final TaskContext task;
    private final @Nullable Channel inbox;
    private long nextTry = System.nanoTime();
    private String failure = "";

    Noticeboard(TaskContext task, @Nullable Channel inbox) {
        this.task = task;
        this.inbox = inbox;
    }

    @Override
    public void deliver(Wording.Notice notice, Batch record, Rejects rejects) {
        task.info((notice.title() + ": " + notice.text()).replaceFirst(": $", ""));
        if (inbox == null) {
            return;
        }
        long start = System.nanoTime();
        if (start - nextTry < 0) {
            missed(failure);
            return;
        }
        try {
            inbox.deliver(notice, record, (same, row, reason, detail) -> missed(reason));
        } catch (IOException e) {
            // A refusal is quick, so the next try comes at once. Time-outs get a tenth of the stream's time at most.
            long took = System.nanoTime() - start;
            nextTry = start + (took > SLOW_NANOS ? 10 * took : 0);
            failure = Causes.of(e);
            missed(failure);
        }
    }

    private void missed(String cause) {
        task.warn("a notification is not in the studio's inbox: " + cause);
    }

    @Override
    public void close() throws IOException {
        if (inbox != null) {
            inbox.close();
        }
    }
}
