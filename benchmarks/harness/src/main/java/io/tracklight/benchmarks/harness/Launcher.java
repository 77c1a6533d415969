package io.tracklight.benchmarks.harness;

import io.tracklight.benchmarks.job.Job;
import io.tracklight.benchmarks.workload.Workload;
import io.tracklight.testkit.storm.StormDaemons;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Starts contenders as processes of their own, each in an emptied folder, so that none finds saved state. */
record Launcher(Path checkout, Scratch scratch) {
    Program start(Contender contender, Trial trial) throws IOException {
        Path folder = scratch.emptied("run");
        Workload workload = trial.workload();
        Job job = trial.job(folder, contender == Contender.FLINK_2 ? 2 : 1);
        String heap = workload.hasHugeFences() || workload.hasHugeState() ? "-Xmx8g" : "-Xmx2g";
        ProcessBuilder command =
                switch (contender) {
                    case TRACKLIGHT, TRACKLIGHT_200M, TRACKLIGHT_NO_CHECKPOINTS, TRACKLIGHT_NOISE_OPTIONS ->
                        tracklight("run", model(job, contender), "--once");
                    case FLINK_1, FLINK_2 -> peer(job, "flink.FlinkJob", heap, "-cp", classpath("flink"));
                    case STORM -> peer(job, "storm.StormJob", heap, "-cp", classpath("storm"));
                    case LOOP -> peer(job, "loop.Loop", heap, "-cp", classpath("peers"));
                    case JVM_AND_A_SECOND -> throw new IllegalArgumentException("a bare JVM does no job");
                };
        if (contender == Contender.TRACKLIGHT_200M) {
            command.environment().merge("TRACKLIGHT_OPTS", "-Xmx200m", (given, limit) -> given + " " + limit);
        }
        return new Program(contender.label() + " on " + workload.name(), command, folder);
    }

    ProcessBuilder tracklight(String... arguments) {
        ProcessBuilder command =
                new ProcessBuilder(checkout.resolve("tracklight").toString());
        command.command().addAll(List.of(arguments));
        return command;
    }

    static String model(Job job, Contender contender) throws IOException {
        Path file = Path.of(job.scratch(), Job.NAME + ".streaming");
        return Files.writeString(file, TracklightModel.text(job, contender)).toString();
    }

    static ProcessBuilder peer(Job job, String mainClass, String... options) {
        List<String> command = new ArrayList<>(List.of(
                StormDaemons.JAVA, "-XX:+UseParallelGC", "-XX:-UsePerfData", "-Djava.io.tmpdir=" + job.scratch()));
        command.addAll(List.of(options));
        command.add("io.tracklight.benchmarks." + mainClass);
        command.addAll(job.toArguments());
        return new ProcessBuilder(command);
    }

    String classes(String module) {
        return checkout.resolve("benchmarks/" + module + "/target/classes").toString();
    }

    String classpath(String module) throws IOException {
        return classes(module)
                + File.pathSeparator
                + Files.readString(Path.of(classes(module)).resolveSibling("classpath"));
    }
}
