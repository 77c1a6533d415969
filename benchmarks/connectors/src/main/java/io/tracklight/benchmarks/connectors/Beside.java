package io.tracklight.benchmarks.connectors;

import io.tracklight.benchmarks.harness.BenchmarkFailure;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** A peer's work, on a thread beside the run that is timed. */
final class Beside {
    private final FutureTask<Long> work;

    /** Starts work that returns how many records it moved. */
    Beside(Callable<Long> work) {
        this.work = new FutureTask<>(work);
        Thread thread = new Thread(this.work);
        thread.setDaemon(true);
        thread.start();
    }

    long moved() {
        try {
            return work.get(10, TimeUnit.MINUTES);
        } catch (ExecutionException | InterruptedException | TimeoutException e) {
            throw new BenchmarkFailure("the peer failed: " + e);
        }
    }
}
