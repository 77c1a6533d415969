package io.tracklight.benchmarks.harness;

import io.tracklight.benchmarks.job.Job;
import io.tracklight.benchmarks.workload.Workload;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A workload with the files or addresses of one run. */
record Trial(Workload workload, String input, @Nullable Path fences, String output) {
    Trial between(String otherInput, String otherOutput) {
        return new Trial(workload, otherInput, fences, otherOutput);
    }

    Job job(Path scratch, int parallelism) {
        Workload.Steps steps = workload.steps();
        return new Job(
                input,
                workload.input().format(),
                steps.extraPairs(),
                fences == null ? null : fences.toString(),
                steps.changesOnly(),
                output,
                steps.output(),
                scratch.toString(),
                parallelism,
                steps.windowed(),
                workload.input().shape().extraColumns);
    }
}
