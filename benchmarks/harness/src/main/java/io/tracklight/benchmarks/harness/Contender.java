package io.tracklight.benchmarks.harness;

import io.tracklight.benchmarks.workload.Workload;
import java.util.List;
import java.util.Locale;

/** A program that does a job, with the input sizes that suit its speed. */
enum Contender {
    TRACKLIGHT("tracklight", 4_000_000, 40_000_000),
    TRACKLIGHT_NO_CHECKPOINTS("tracklight-no-checkpoints", 4_000_000, 40_000_000),
    TRACKLIGHT_200M("tracklight-200m", 4_000_000, 40_000_000),
    TRACKLIGHT_NOISE_OPTIONS("tracklight-noise-options", 4_000_000, 40_000_000),
    FLINK_1("flink", 4_000_000, 8_000_000),
    FLINK_2("flink", 4_000_000, 8_000_000),
    STORM("storm", 400_000, 1_000_000),
    LOOP("loop", 4_000_000, 40_000_000);

    /** Contenders of one family differ only in tuning, and a ratio is taken against the best of them. */
    final String family;

    private final long warmUpEvents;
    private final long measuredEvents;

    Contender(String family, long warmUpEvents, long measuredEvents) {
        this.family = family;
        this.warmUpEvents = warmUpEvents;
        this.measuredEvents = measuredEvents;
    }

    static List<Contender> of(Workload workload) {
        return switch (workload.lineup()) {
            case EVERY_PEER -> List.of(TRACKLIGHT, FLINK_1, FLINK_2, STORM, LOOP);
            case FLINK -> List.of(TRACKLIGHT, FLINK_1, FLINK_2);
            case ITSELF -> List.of(TRACKLIGHT, TRACKLIGHT_NO_CHECKPOINTS, TRACKLIGHT_200M);
            case ITS_NOISE_OPTIONS -> List.of(TRACKLIGHT, TRACKLIGHT_NOISE_OPTIONS);
        };
    }

    /** The smaller input: long enough for the compiler to settle and for nearly every object to have state. */
    long smallEvents(Workload workload, double scale) {
        double events = Math.max(warmUpEvents * Math.min(1, workload.length()), 2.0 * workload.objects());
        return Math.round(events * Math.min(1, scale));
    }

    long largeEvents(Workload workload, double scale) {
        return smallEvents(workload, scale) + Math.round(measuredEvents * workload.length() * scale);
    }

    String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
