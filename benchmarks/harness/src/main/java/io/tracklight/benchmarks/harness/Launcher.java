package io.tracklight.benchmarks.harness;

import io.tracklight.benchmarks.job.Job;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Runs one contender at a time as its own process, each in an emptied folder, so that none finds saved state. */
final class Launcher {
    private static final int LIMIT_MINUTES = 30;
    private static final int LOG_LINES_SHOWN = 30;

    private final Path checkout;
    private final Path scratch;

    Launcher(Path checkout) {
        this.checkout = checkout;
        scratch = checkout.resolve("benchmarks/data/scratch");
    }

    void run(Contender contender, Trial trial) throws IOException, InterruptedException {
        run(List.of(), contender, trial);
    }

    Usage measure(Contender contender, Trial trial) throws IOException, InterruptedException {
        Path report = scratch.resolve("usage");
        run(Usage.recordedIn(report), contender, trial);
        return Usage.parse(Files.readString(report));
    }

    private void run(List<String> prefix, Contender contender, Trial trial) throws IOException, InterruptedException {
        emptyScratch();
        Job job = trial.job(scratch, contender == Contender.FLINK_2 ? 2 : 1);
        int heap = trial.workload().peerHeapGigabytes();
        List<String> command = new ArrayList<>(prefix);
        command.addAll(
                switch (contender) {
                    case TRACKLIGHT, TRACKLIGHT_200M, TRACKLIGHT_NO_CHECKPOINTS, TRACKLIGHT_NOISE_OPTIONS ->
                        tracklight(job, contender);
                    case FLINK_1, FLINK_2 -> peer("flink", "flink.FlinkJob", heap, job);
                    case STORM -> peer("storm", "storm.StormJob", heap, job);
                    case LOOP -> peer("peers", "loop.Loop", heap, job);
                });
        Path log = scratch.resolve("log");
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(scratch.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        if (contender == Contender.TRACKLIGHT_200M) {
            builder.environment().merge("TRACKLIGHT_OPTS", "-Xmx200m", (given, limit) -> given + " " + limit);
        }
        await(builder.start(), contender.label() + " on " + trial.workload().name(), log);
    }

    private static void await(Process process, String what, Path log) throws IOException, InterruptedException {
        if (!process.waitFor(LIMIT_MINUTES, TimeUnit.MINUTES)) {
            process.descendants().forEach(ProcessHandle::destroyForcibly);
            process.destroyForcibly();
            throw new BenchmarkFailure(what + " did not end in " + LIMIT_MINUTES + " minutes");
        }
        if (process.exitValue() != 0) {
            List<String> lines = Files.readAllLines(log);
            throw new BenchmarkFailure(what + " ended with status " + process.exitValue() + "; its log ends with:\n"
                    + String.join("\n", lines.subList(Math.max(0, lines.size() - LOG_LINES_SHOWN), lines.size())));
        }
    }

    private List<String> tracklight(Job job, Contender contender) throws IOException {
        Path model = Files.writeString(scratch.resolve("benchmark.streaming"), TracklightModel.text(job, contender));
        return List.of(checkout.resolve("tracklight").toString(), "run", model.toString(), "--once");
    }

    private List<String> peer(String module, String mainClass, int heapGigabytes, Job job) throws IOException {
        Path target = checkout.resolve("benchmarks/" + module + "/target");
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:+UseParallelGC",
                "-Xmx" + heapGigabytes + "g",
                "-Djava.io.tmpdir=" + scratch,
                "-cp",
                target.resolve("classes") + File.pathSeparator + Files.readString(target.resolve("classpath")),
                "io.tracklight.benchmarks." + mainClass));
        command.addAll(job.toArguments());
        return command;
    }

    private void emptyScratch() throws IOException {
        try (Stream<Path> files = Files.walk(Files.createDirectories(scratch))) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        }
        Files.createDirectory(scratch);
    }
}
