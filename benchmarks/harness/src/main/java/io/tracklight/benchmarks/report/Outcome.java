package io.tracklight.benchmarks.report;

import io.tracklight.benchmarks.harness.Contender;
import io.tracklight.benchmarks.harness.Spread;
import java.util.Optional;

/** How Tracklight stands to a target, against the peer's strongest tuning. */
record Outcome(Target target, Contender peer, Spread advantage) {
    static Optional<Outcome> of(Target target, Results results) {
        return results.strongest(target.workload(), target.peer(), target.measure())
                .map(peer -> new Outcome(
                        target,
                        peer,
                        results.advantage(target.workload(), peer, target.measure())
                                .orElseThrow()));
    }

    boolean isMet() {
        return advantage.median() >= target.ratio();
    }
}
