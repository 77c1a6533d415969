package io.tracklight.connector.socket;

import io.tracklight.connector.net.Linger;
import io.tracklight.connector.net.Loop;
import io.tracklight.connector.net.Port;
import io.tracklight.node.Feed;
import io.tracklight.node.Inlet;
import io.tracklight.node.TaskContext;
import java.io.IOException;
import java.nio.channels.Selector;
import java.time.Duration;
import java.util.List;

/** Accepts a receiver's clients and reads them all. */
final class Reception implements Loop.Step {
    private final Listener listener;
    private final Inflow inflow;
    private final Inlet inlet;
    private final TaskContext task;
    private final Linger linger = new Linger();

    private Reception(Listener listener, Selector selector, Duration idleTimeout, TaskContext task, Inlet inlet) {
        this.listener = listener;
        this.inlet = inlet;
        this.task = task;
        this.inflow = new Inflow(selector, inlet, idleTimeout, task, this::ended);
    }

    static Feed start(Port port, int maxConnections, Duration idleTimeout, TaskContext task, Inlet inlet)
            throws IOException {
        Selector selector = Selector.open();
        Reception reception =
                new Reception(Listener.open(port, maxConnections, selector, task), selector, idleTimeout, task, inlet);
        Loop loop = Loop.start(reception, selector, task);
        return () -> Loop.stop(List.of(loop));
    }

    private void ended(Inflow.Ending ending) {
        if (ending.spoke()) {
            linger.served();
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
            inflow.add(client.wire(), client.name());
        }
        loop.recovered();
        if (task.once() && inflow.size() == 0 && linger.isOver()) {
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
