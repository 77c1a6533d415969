package io.tracklight.benchmarks.harness;

/** A reason to stop that needs no stack trace: a contender failed, or outputs differ. */
public final class BenchmarkFailure extends RuntimeException {
    public BenchmarkFailure(String message) {
        super(message);
    }
}
