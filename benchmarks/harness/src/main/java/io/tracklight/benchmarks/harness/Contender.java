package io.tracklight.benchmarks.harness;

import io.tracklight.benchmarks.workload.Workload;
import java.util.List;
import java.util.Locale;

/** A program that does a job. */
public enum Contender {
    TRACKLIGHT("tracklight"),
    TRACKLIGHT_NO_CHECKPOINTS("tracklight-no-checkpoints"),
    TRACKLIGHT_200M("tracklight-200m"),
    TRACKLIGHT_NOISE_OPTIONS("tracklight-noise-options"),
    FLINK_2("flink"),
    FLINK_1("flink"),
    STORM("storm"),
    LOOP("loop"),
    /** A JVM that prints a line and exits. Its time is given with one second added. */
    JVM_AND_A_SECOND("jvm-and-a-second");

    /** Contenders of one family differ only in tuning, and a ratio is taken against the best of them. */
    public final String family;

    Contender(String family) {
        this.family = family;
    }

    public static List<Contender> of(Workload workload) {
        return switch (workload.kind()) {
            case EVERY_PEER -> List.of(TRACKLIGHT, FLINK_2, FLINK_1, STORM, LOOP);
            case FLINK, KAFKA, SOCKETS, TEN_LINES -> List.of(TRACKLIGHT, FLINK_2, FLINK_1);
            case ITSELF -> List.of(TRACKLIGHT, TRACKLIGHT_NO_CHECKPOINTS, TRACKLIGHT_200M);
            case ITS_NOISE_OPTIONS -> List.of(TRACKLIGHT, TRACKLIGHT_NOISE_OPTIONS);
            case CLUSTER -> List.of(TRACKLIGHT, STORM);
            case COMMAND -> List.of(TRACKLIGHT, JVM_AND_A_SECOND);
        };
    }

    /** Storm takes ten times as long over an event, so its compiler has settled after fewer. */
    long warmUp(Workload workload) {
        return this == STORM ? workload.warmUp() / 10 : workload.warmUp();
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
