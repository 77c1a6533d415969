package io.tracklight.testkit.contract;

import io.tracklight.node.ReceiverPlan;
import io.tracklight.node.TaskContext;
import io.tracklight.testkit.RecordingOutput;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;

/** One task of either kind of receiver, run on other threads as the runtime runs it. It can start again once stopped. */
public interface DrivenReceiver extends Closeable {
    static DrivenReceiver of(ReceiverPlan plan, TaskContext task) {
        return plan instanceof ReceiverPlan.Rewinding rewinding
                ? new DrivenPoller(rewinding, task)
                : new DrivenFeed((ReceiverPlan.Journalled) plan, task);
    }

    /** Starts at the last checkpoint, or with what is safe in the journal. */
    DrivenReceiver start() throws IOException;

    /** While it is held, the stream takes nothing more: there are no polls, and the journal is full. */
    void hold(boolean held);

    /** Stops, and forgets all that was not yet safe. */
    void crash() throws IOException;

    /** Whether a {@code --once} run has read all that was there. */
    boolean isFinished();

    /** What has been read, as {@link Lines}. Throws what stopped the node. */
    List<String> lines();

    List<RecordingOutput.Rejected> rejected();

    /** Stops in good order, as Ctrl-C does. */
    @Override
    void close() throws IOException;
}
