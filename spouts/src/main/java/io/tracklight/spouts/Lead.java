package io.tracklight.spouts;

import io.tracklight.node.OperatorPlan;
import io.tracklight.plan.Plan;
import io.tracklight.plan.PlannedNode;
import io.tracklight.runtime.Task;
import io.tracklight.runtime.board.Board;
import io.tracklight.time.EventTimes;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.TimeUnit;

/**
 * Bounds how far one receiver task runs ahead, in event time, of the others that feed the same sorting node. That node
 * has to hold all that is ahead of the slowest. The slowest is never held back, so one task can always go on.
 */
final class Lead {
    private static final long MOST_BYTES = 16 << 20;
    private static final long POST_EVERY_BYTES = MOST_BYTES / 4;
    private static final long POST_PERIOD_NANOS = TimeUnit.MILLISECONDS.toNanos(250);
    private static final long TELL_AFTER_NANOS = TimeUnit.SECONDS.toNanos(3);
    /** What a quiet task posts, since a sorting node does not wait for it. */
    private static final long HOLDS_NONE_BACK = Long.MAX_VALUE;

    private record Sent(long watermark, long bytes) {}

    private final Task task;
    private final Board board;
    private final long attempt;
    private final List<Integer> others;
    /** The batches that were ahead of the slowest at the last look. */
    private final Deque<Sent> ahead = new ArrayDeque<>();

    private long aheadBytes;
    private long time = EventTimes.NEVER;
    private long posted = EventTimes.NEVER;
    private long unpostedBytes;
    private long postedNanos = System.nanoTime();
    private long lookNanos = postedNanos;
    private long movedNanos = postedNanos;

    Lead(Task task, long attempt) {
        this.task = task;
        this.board = task.worker().board();
        this.attempt = attempt;
        Plan plan = task.worker().plan();
        others = plan.nodes().stream()
                .filter(node -> node instanceof PlannedNode.Operating operating
                        && operating.plan().timeUse() == OperatorPlan.TimeUse.SORTED)
                .map(node -> plan.receiverNamesAbove(node.name()))
                .filter(receivers -> receivers.contains(task.nodeName()))
                .flatMap(List::stream)
                .distinct()
                .flatMap(receiver -> task.tasksOf(receiver).stream())
                .filter(other -> other != task.id())
                .toList();
    }

    /** A batch has left, after which the task's time stands at that watermark. */
    void sent(long watermark, long bytes) {
        if (!others.isEmpty()) {
            ahead.add(new Sent(watermark, bytes));
            aheadBytes += bytes;
            unpostedBytes += bytes;
            movedNanos = System.nanoTime();
        }
    }

    /** Lets the others know, though not at each step. */
    void reached(long watermark, boolean quiet) throws IOException {
        time = quiet ? HOLDS_NONE_BACK : watermark;
        if (quiet
                || posted == HOLDS_NONE_BACK
                || unpostedBytes >= POST_EVERY_BYTES
                || System.nanoTime() - postedNanos >= POST_PERIOD_NANOS) {
            post();
        }
    }

    private void post() throws IOException {
        if (time != posted && !others.isEmpty()) {
            board.postTime(attempt, task.id(), time);
            posted = time;
            postedNanos = System.nanoTime();
            unpostedBytes = 0;
        }
    }

    /** Whether the task must read nothing for now. */
    boolean mustWait() throws IOException {
        if (aheadBytes >= MOST_BYTES && System.nanoTime() - lookNanos >= 0) {
            // Or two tasks could each wait for where the other has been.
            post();
            look();
        }
        return aheadBytes >= MOST_BYTES;
    }

    private void look() throws IOException {
        long least = HOLDS_NONE_BACK;
        int slowest = task.id();
        for (int other : others) {
            long reached = board.time(attempt, other).orElse(EventTimes.NEVER);
            if (reached < least) {
                least = reached;
                slowest = other;
            }
        }
        while (!ahead.isEmpty() && Math.min(time, ahead.element().watermark()) <= least) {
            aheadBytes -= ahead.remove().bytes();
        }
        if (aheadBytes >= MOST_BYTES) {
            lookNanos = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(board.pollMillis());
            if (System.nanoTime() - movedNanos > TELL_AFTER_NANOS) {
                task.warn("it waits for `" + task.nodeOf(slowest)
                        + "`, whose records are earlier and are sorted with its own");
            }
        }
    }
}
