package io.tracklight.connector.socket;

import io.tracklight.connector.net.Address;
import io.tracklight.connector.net.Loop;
import io.tracklight.model.Key;
import io.tracklight.model.Settings;
import io.tracklight.net.Tls;
import io.tracklight.node.Feed;
import io.tracklight.node.Inlet;
import io.tracklight.node.PlanContext;
import io.tracklight.node.TaskContext;
import java.io.IOException;
import java.nio.channels.Selector;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.atomic.AtomicInteger;

/** Keeps one server's connection up, and reads it. */
final class Dialer implements Loop.Step {
    static final Key<Duration> IDLE_TIMEOUT = Inflow.idleTimeout("\"5m\"");
    static final String HELP = """
            What arrives is journalled before it is read, so a crash loses only what was still on its way. A connection \
            that fails, closes or stays silent for `idleTimeout` is made again, after waits that grow to 5 s. If it \
            breaks in the middle of a line, that fragment goes to the dead letters; if the server closes it in good \
            order, a last line needs no line end. Under `--once` the node finishes when each server has closed its \
            connection.""";

    private final Address server;
    private final Tls tls;
    private final Duration connectTimeout;
    private final TaskContext task;
    private final Inflow inflow;
    private final Runnable finished;
    private final Queue<Inflow.Ending> endings = new ArrayDeque<>();

    private Dialer(
            Address server,
            Tls tls,
            Settings settings,
            Selector selector,
            TaskContext task,
            Inlet inlet,
            Runnable finished) {
        this.server = server;
        this.tls = tls;
        this.connectTimeout = settings.get(Tcp.CONNECT_TIMEOUT);
        this.task = task;
        this.finished = finished;
        this.inflow = new Inflow(selector, inlet, settings.get(IDLE_TIMEOUT), task, endings::add);
    }

    /** A thread for each server, so that one that does not answer holds up no other. */
    static Feed.Factory feedFrom(List<Address> servers, Settings settings, PlanContext context) {
        Tls tls = Tls.of(settings, context);
        return (task, inlet) -> {
            AtomicInteger unfinished = new AtomicInteger(servers.size());
            Runnable finished = () -> {
                if (unfinished.decrementAndGet() == 0) {
                    inlet.finish();
                }
            };
            List<Loop> loops = new ArrayList<>();
            try {
                for (Address server : servers) {
                    Selector selector = Selector.open();
                    loops.add(Loop.start(
                            new Dialer(server, tls, settings, selector, task, inlet, finished), selector, task));
                }
            } catch (IOException e) {
                Loop.stop(loops);
                throw e;
            }
            return () -> Loop.stop(loops);
        };
    }

    @Override
    public boolean run(Loop loop) throws IOException {
        if (inflow.size() == 0) {
            inflow.add(Tcp.connect(server, tls, connectTimeout), server.toString());
            task.info("connected to " + server);
        }
        inflow.pump();
        Inflow.Ending ending = endings.poll();
        if (ending == null) {
            return true;
        }
        if (ending.spoke()) {
            loop.recovered();
        }
        if (ending.trouble() != null) {
            throw new IOException("lost the connection to " + server + ": " + ending.trouble());
        }
        if (!task.once()) {
            throw new IOException(server + " closed the connection");
        }
        finished.run();
        return false;
    }

    @Override
    public void close() throws IOException {
        inflow.close();
    }
}
