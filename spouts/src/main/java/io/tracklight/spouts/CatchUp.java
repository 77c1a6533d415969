package io.tracklight.spouts;

import io.tracklight.node.Receiver;
import io.tracklight.runtime.Task;
import io.tracklight.runtime.board.Orders;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Decides when one attempt of a receiver lets a broadcast change go ahead. Before the first change it is the steering
 * receivers that have to catch up, and after it the others, with what an earlier attempt had read.
 */
final class CatchUp {
    private final boolean steers;
    /** Null for a receiver that steers. */
    private final @Nullable ReadAhead readAhead;

    private boolean drained;
    private boolean caughtUp;

    CatchUp(Task task) throws IOException {
        steers = task.worker().plan().steeringReceivers().contains(task.nodeName());
        readAhead = steers
                ? null
                : new ReadAhead(task.worker().store(), task.nodeName(), task.taskIndex(), task.taskCount());
    }

    /** Whether the receiver must read nothing for now. */
    boolean mustWait(Orders orders, long committed) {
        return orders.change() == Orders.FIRST_CHANGE ? !steers : orders.change() > committed;
    }

    void polled(Receiver receiver, Receiver.Progress progress) {
        if (!caughtUp && !drained) {
            drained = progress == Receiver.Progress.FINISHED
                    || (progress == Receiver.Progress.IDLE && isDrained(receiver));
        }
    }

    private static boolean isDrained(Receiver receiver) {
        return receiver.isPartitioned()
                ? receiver.waitingPartitions()
                        .filter(partitions -> !partitions.containsValue(true))
                        .isPresent()
                : receiver.lag() == 0;
    }

    /** Called before that many records leave. */
    void read(int records) throws IOException {
        if (readAhead != null) {
            readAhead.note(records);
        }
    }

    void marked() {
        if (readAhead != null) {
            readAhead.marked();
        }
    }

    void committed() throws IOException {
        if (readAhead != null) {
            readAhead.committed();
        }
    }

    /** True once, when the receiver has caught up. */
    boolean hasJustCaughtUp(Orders orders, Receiver receiver) {
        if (caughtUp) {
            return false;
        }
        if (orders.change() == Orders.FIRST_CHANGE) {
            caughtUp = !steers || drained;
            if (readAhead != null) {
                readAhead.waive();
            }
        } else {
            caughtUp = readAhead == null || readAhead.isPassed(drained, !receiver.isPartitioned());
        }
        return caughtUp;
    }
}
