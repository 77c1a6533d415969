package io.tracklight.benchmarks.harness;

/** A reason to stop that needs no stack trace: a contender failed, or outputs differ. */
final class BenchmarkFailure extends RuntimeException {
    BenchmarkFailure(String message) {
        super(message);
    }
}
