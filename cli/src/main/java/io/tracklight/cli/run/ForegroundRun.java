package io.tracklight.cli.run;

import io.tracklight.cli.storm.InProcessStorm;
import io.tracklight.cli.terminal.StopSignals;
import io.tracklight.cli.terminal.Terminal;
import io.tracklight.compiler.emit.Topology;
import io.tracklight.node.Causes;
import io.tracklight.plan.Plan;
import io.tracklight.plan.PlannedNode;
import io.tracklight.runtime.LocalRun;
import io.tracklight.runtime.NodeCounts;
import io.tracklight.runtime.RunFailure;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** Runs a plan until its input ends, it fails, or the user stops it. */
public final class ForegroundRun {
    private static final Duration REFRESH = Duration.ofMillis(500);
    /** How long a stop waits while no record moves, as when a destination is down. */
    private static final Duration PATIENCE = Duration.ofSeconds(20);

    private final Plan plan;
    private final Screen screen;
    private final CompletableFuture<Void> ended = new CompletableFuture<>();
    private final AtomicBoolean stopping = new AtomicBoolean();
    private boolean attached;
    private volatile boolean dismissed;

    public ForegroundRun(Plan plan, Screen screen) {
        this.plan = plan;
        this.screen = screen;
    }

    /** Has the run stop cleanly once that stream has ended. */
    public void stopAtEndOf(InputStream lifeline) {
        attached = true;
        Thread watcher = new Thread(
                () -> {
                    try {
                        lifeline.transferTo(OutputStream.nullOutputStream());
                    } catch (IOException e) {
                        screen.info(null, Causes.of(e));
                    }
                    dismissed = true;
                },
                "tracklight-lifeline");
        watcher.setDaemon(true);
        watcher.start();
    }

    /** Returns the exit status. Throws {@link RunFailure} if the run cannot have its state. */
    public int run(InProcessStorm storm, boolean fresh) throws Exception {
        try (LocalRun run = LocalRun.open(plan, fresh, screen)) {
            StopSignals.handle(() -> stop(run));
            Topology topology = Topology.ofLocal(plan);
            Map<String, Object> config = new HashMap<>(topology.config());
            config.putAll(run.stormConfig());
            if (storm == InProcessStorm.LOCAL_CLUSTER) {
                screen.info(null, "starting a local cluster");
            }
            Throwable failure;
            Summary summary;
            try (InProcessStorm.Running running =
                    storm.start(plan.name(), config, topology.stormTopology(), this::died)) {
                if (!plan.once()) {
                    screen.info(null, "running " + plan.name() + (attached ? "" : "; Ctrl-C stops it"));
                }
                long started = System.nanoTime();
                failure = watch(run);
                summary = new Summary(plan, run.counts(), Duration.ofNanos(System.nanoTime() - started));
                screen.endPanel();
            }
            return conclude(summary, failure);
        }
    }

    /** Waits for the end, and returns what went wrong, if anything. */
    private @Nullable Throwable watch(LocalRun run) throws InterruptedException {
        CompletableFuture<Object> end = CompletableFuture.anyOf(run.ended(), ended);
        Map<String, NodeCounts> before = Map.of();
        long lastMove = System.nanoTime();
        while (true) {
            try {
                end.get(REFRESH.toMillis(), TimeUnit.MILLISECONDS);
                return null;
            } catch (ExecutionException e) {
                return e.getCause();
            } catch (TimeoutException stillRunning) {
                Map<String, NodeCounts> counts = run.counts();
                screen.showCounts(counts);
                // Nobody reads the taps any more. A run that ends by itself goes on, so that its output is whole.
                if (dismissed || (!plan.once() && isPiped() && System.out.checkError())) {
                    stopQuietly(run);
                }
                if (!stopping.get() || !counts.equals(before)) {
                    lastMove = System.nanoTime();
                } else if (System.nanoTime() - lastMove > PATIENCE.toNanos()) {
                    abandon("nothing has moved for " + PATIENCE.toSeconds() + " s, so the run stopped");
                }
                before = counts;
            }
        }
    }

    /** Returns whether this was the first request to stop. */
    private boolean stopQuietly(LocalRun run) {
        boolean first = stopping.compareAndSet(false, true);
        if (first) {
            run.stop();
        }
        return first;
    }

    private void stop(LocalRun run) {
        if (stopQuietly(run)) {
            screen.line("stopping: delivering what is in flight; Ctrl-C again stops at once");
        } else {
            abandon("stopped");
            // Storm may be starting, or a node stuck in a write: neither may keep the user waiting.
            CompletableFuture.delayedExecutor(2, TimeUnit.SECONDS).execute(() -> System.exit(1));
        }
    }

    private void abandon(String how) {
        String cure = plan.stateLocation() == null ? "" : "; the next run resumes from the last checkpoint";
        ended.completeExceptionally(new Ended(how + " before everything was delivered" + cure, null));
    }

    private void died(String component, String stackTrace) {
        String trace = plan.secrets().hide(stackTrace);
        String cause = trace.lines().findFirst().orElse("");
        ended.completeExceptionally(new Ended("node `" + component + "` failed: " + cause, new Exception(trace)));
    }

    private static boolean isPiped() {
        return Terminal.current().output() == Terminal.Output.PIPE;
    }

    /** Whether records also go to a file or the like, which a run that {@code | head} cuts short leaves incomplete. */
    private boolean keepsOutput() {
        return plan.nodes().stream()
                .anyMatch(node -> node instanceof PlannedNode.Sending sender
                        && sender.plan().confirms());
    }

    private int conclude(Summary summary, @Nullable Throwable failure) {
        if (failure instanceof RunFailure stopped && stopped.isOutputClosed() && isPiped() && !keepsOutput()) {
            return 0;
        }
        summary.lines().forEach(screen::line);
        if (failure != null) {
            screen.error(failure);
            return 1;
        }
        if (plan.once() && summary.everyRecordRejected()) {
            screen.error(new Ended("every record was rejected", null));
            return 1;
        }
        return 0;
    }

    private static final class Ended extends Exception {
        Ended(String message, @Nullable Throwable cause) {
            super(message, cause, false, false);
        }
    }
}
