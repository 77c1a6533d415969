package io.tracklight.benchmarks.harness;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.awaitility.Awaitility.await;

import io.tracklight.benchmarks.job.Job;
import io.tracklight.benchmarks.workload.Input;
import io.tracklight.benchmarks.workload.Workload;
import io.tracklight.testkit.storm.StormDaemons;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;

/** From a file to the null device, in two workers of a real cluster. Only the workers' CPU time counts. */
final class ClusterContest extends Contest {
    private static final int WORKERS = StormDaemons.SLOTS.size();

    private final StormDaemons daemons;

    ClusterContest(Workload workload, Launcher launcher) throws IOException {
        super(workload, launcher);
        daemons = new StormDaemons(launcher.scratch().emptied("storm"));
        daemons.start("-XX:+UseParallelGC");
    }

    @Override
    void deliver(Contender contender, Trial trial) throws Exception {
        long expected = expectedRecords(trial);
        Path output = Files.createFile(Path.of(trial.output()));
        try (AutoCloseable topology = submit(contender, trial)) {
            until(
                    "all records of " + contender.label(),
                    () -> Files.readString(output, ISO_8859_1)
                                    .chars()
                                    .filter(c -> c == '\n')
                                    .count()
                            >= expected);
        }
    }

    @Override
    public Map<Measure, Double> measure(Contender contender, double scale) throws Exception {
        Input input = timedInput(scale);
        Trial trial = trial(input, 1, NULL_DEVICE);
        cache(trial);
        try (AutoCloseable topology = submit(contender, trial)) {
            List<ProcessHandle> workers = StormDaemons.workers();
            return Stopwatch.time(
                    new FileProgress(Path.of(trial.input()), input.events(), () -> workers),
                    contender.warmUp(workload),
                    workload.seconds() * scale,
                    input.events() / 11 * 10);
        }
    }

    /** Returns once the workers' processes are there. Closing the result kills the topology. */
    private AutoCloseable submit(Contender contender, Trial trial) throws IOException, InterruptedException {
        Path folder = launcher.scratch().emptied("run");
        Job job = trial.job(folder, WORKERS);
        ProcessBuilder submission = contender == Contender.STORM
                ? stormClient(job, "storm.StormSubmission")
                : launcher.tracklight("submit", Launcher.model(job, contender), "--nimbus", StormDaemons.NIMBUS);
        new Program("the submission of " + contender.label(), submission, folder).awaitExit();
        until("two workers", () -> StormDaemons.workers().size() == WORKERS);
        return () -> {
            new Program("the kill", stormClient(job, "storm.StormKill"), folder).awaitExit();
            until("the workers' end", () -> StormDaemons.workers().isEmpty());
        };
    }

    private ProcessBuilder stormClient(Job job, String mainClass) throws IOException {
        Path emptyJar = Path.of(job.scratch(), "topology.jar");
        new JarOutputStream(Files.newOutputStream(emptyJar), new Manifest()).close();
        String own =
                launcher.classes("storm") + ":" + launcher.classpath("peers").strip();
        return Launcher.peer(
                job,
                mainClass,
                "-XX:TieredStopAtLevel=1",
                "-Dstorm.jar=" + emptyJar,
                "-Dpeer.classpath=" + own,
                "-cp",
                daemons.clientClasspath() + ":" + own);
    }

    private static void until(String what, Callable<Boolean> condition) {
        await(what)
                .atMost(Program.PATIENCE)
                .pollInterval(Duration.ofMillis(300))
                .until(condition);
    }

    @Override
    public void close() {
        daemons.close();
    }
}
