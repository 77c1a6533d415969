package io.tracklight.studio.runs;

import io.tracklight.node.Causes;
import io.tracklight.studio.web.Refusal;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** A {@code run} or {@code submit} that the studio has started. In a process of its own, a model cannot bring the studio down. */
final class Child {
    private final Process process;
    private final boolean submits;
    private final Tail output = new Tail();
    private final Tail log = new Tail();
    private final CompletableFuture<Void> ended;
    private volatile boolean stopping;

    Child(ProcessBuilder command, boolean submits) {
        this.submits = submits;
        try {
            process = command.start();
        } catch (IOException e) {
            throw new Refusal(500, "The launcher cannot be started: " + Causes.of(e));
        }
        CompletableFuture<Void> read =
                CompletableFuture.allOf(output.follow(process.getInputStream()), log.follow(process.getErrorStream()));
        // A process of the model's own may hold the pipes open after the run has gone.
        ended = process.onExit().thenCompose(exited -> read.completeOnTimeout(null, 2, TimeUnit.SECONDS));
    }

    /** The first time, a run delivers what is in flight and takes a checkpoint. The second time, it is killed. */
    void stop() throws IOException {
        if (stopping || submits) {
            kill();
        }
        stopping = true;
        process.getOutputStream().close();
    }

    void kill() {
        stopping = true;
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.toHandle().destroyForcibly();
    }

    /** Returns whether it has ended. */
    boolean await(Duration patience) {
        ended.copy()
                .completeOnTimeout(null, patience.toMillis(), TimeUnit.MILLISECONDS)
                .join();
        return hasEnded();
    }

    boolean hasEnded() {
        return ended.isDone();
    }

    boolean isStopping() {
        return stopping;
    }

    boolean submits() {
        return submits;
    }

    /** Takes what the workers' reports say, which the process itself knows better where it is the run. */
    State state(State reported) {
        if (!hasEnded()) {
            State working = reported == State.NONE ? State.STARTING : State.RUNNING;
            return stopping ? State.STOPPING : submits ? State.SUBMITTING : working;
        } else if (process.exitValue() != 0) {
            return State.FAILED;
        } else if (submits) {
            return reported == State.NONE ? State.SUBMITTED : reported;
        }
        return stopping ? State.STOPPED : State.FINISHED;
    }

    String output() {
        return output.text();
    }

    String log() {
        return log.text();
    }
}
