package io.tracklight.benchmarks.harness;

import io.tracklight.benchmarks.workload.Input;
import io.tracklight.benchmarks.workload.Workload;
import java.io.IOException;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** From a file to the null device, in one process. */
final class FileContest extends Contest {
    FileContest(Workload workload, Launcher launcher) {
        super(workload, launcher);
    }

    @Override
    void deliver(Contender contender, Trial trial) throws IOException, InterruptedException {
        launcher.start(contender, trial).awaitExit();
    }

    @Override
    public Map<Measure, Double> measure(Contender contender, double scale) throws IOException, InterruptedException {
        Map<Measure, Double> figures = new EnumMap<>(Measure.class);
        if (workload.kind() == Workload.Kind.TEN_LINES || workload.hasManyFences()) {
            Trial tenLines = trial(workload.input().with(workload.input().objects(), 10), 1, NULL_DEVICE);
            figures.put(Measure.START_UP, launcher.start(contender, tenLines).awaitExit());
        }
        if (workload.kind() != Workload.Kind.TEN_LINES) {
            Input input = timedInput(scale);
            Trial trial = trial(input, 1, NULL_DEVICE);
            cache(trial);
            try (Program program = launcher.start(contender, trial)) {
                figures.putAll(time(program, contender, trial, input.events(), scale));
                if (workload.hasHugeState()) {
                    figures.put(Measure.HEAP, new Vitals(program.handle()).liveHeapMegabytes());
                }
            }
        }
        return figures;
    }

    private Map<Measure, Double> time(Program program, Contender contender, Trial trial, long events, double scale)
            throws IOException, InterruptedException {
        FileProgress progress = new FileProgress(Path.of(trial.input()), events, () -> List.of(program.handle()));
        try {
            return Stopwatch.time(progress, contender.warmUp(workload), workload.seconds() * scale, events / 11 * 10);
        } catch (IOException processGone) {
            program.requireAlive();
            throw processGone;
        }
    }
}
