package io.tracklight.benchmarks.harness;

import io.tracklight.benchmarks.job.Job;
import io.tracklight.benchmarks.workload.Workload;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A workload with the files of one run. */
record Trial(Workload workload, Path input, @Nullable Path fences, Path output) {
    Job job(Path scratch, int parallelism) {
        return new Job(
                input.toString(),
                workload.input(),
                workload.extraPairs(),
                fences == null ? null : fences.toString(),
                workload.changesOnly(),
                output.toString(),
                workload.output(),
                scratch.toString(),
                parallelism,
                workload.windowed());
    }
}
