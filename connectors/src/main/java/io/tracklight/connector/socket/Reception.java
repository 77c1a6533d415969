package io.tracklight.connector.socket;

import io.tracklight.node.Feed;
import io.tracklight.node.Inlet;
import io.tracklight.node.TaskContext;
import java.io.IOException;
import java.nio.channels.Selector;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Accepts a receiver's clients and reads them all. */
final class Reception implements Loop.Step {
    /** How long a {@code --once} run waits for another client, so that a script can send file after file. */
    private static final long LINGER_NANOS = TimeUnit.SECONDS.toNanos(1);

    private final Listener listener;
    private final Inflow inflow;
    private final Inlet inlet;
    private final TaskContext task;
    private boolean served;
    private long leftNanos;

    private Reception(Listener listener, Selector selector, Duration idleTimeout, TaskContext task, Inlet inlet) {
        this.listener = listener;
        this.inlet = inlet;
        this.task = task;
        this.inflow = new Inflow(selector, inlet, idleTimeout, task, this::ended);
    }

    static Feed start(Listener.Port port, Duration idleTimeout, TaskContext task, Inlet inlet) throws IOException {
        Selector selector = Selector.open();
        Reception reception = new Reception(Listener.open(port, selector, task), selector, idleTimeout, task, inlet);
        Loop loop = Loop.start(reception, selector, task);
        return () -> Loop.stop(List.of(loop));
    }

    private void ended(Inflow.Ending ending) {
        if (ending.spoke()) {
            served = true;
            leftNanos = System.nanoTime();
        }
        if (ending.trouble() != null) {
            task.warn("lost the client " + ending.peer() + ": " + ending.trouble());
        }
    }

    @Override
    public boolean run(Loop loop) throws IOException {
        inflow.pump();
        for (Listener.Client client = listener.accept(inflow.size());
                client != null;
                client = listener.accept(inflow.size())) {
            inflow.add(client.channel(), client.name());
        }
        loop.recovered();
        if (task.once() && served && inflow.size() == 0 && System.nanoTime() - leftNanos > LINGER_NANOS) {
            inlet.finish();
            return false;
        }
        return true;
    }

    @Override
    public void close() throws IOException {
        try (inflow) {
            listener.close();
        }
    }
}
