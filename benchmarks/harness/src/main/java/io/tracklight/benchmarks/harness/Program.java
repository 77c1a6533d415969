package io.tracklight.benchmarks.harness;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** A process with its log, killed when it is closed. */
public final class Program implements AutoCloseable {
    static final Duration PATIENCE = Duration.ofMinutes(10);

    private static final int LOG_LINES_SHOWN = 30;

    private final String name;
    private final Path log;
    private final long started = System.nanoTime();
    private final Process process;

    /** Starts the command in that folder. */
    public Program(String name, ProcessBuilder command, Path folder) throws IOException {
        this.name = name;
        log = Files.createTempFile(folder, "program", ".log");
        process = command.directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
    }

    public ProcessHandle handle() {
        return process.toHandle();
    }

    /** Waits for a successful end, and gives the seconds since the start. */
    public double awaitExit() throws IOException, InterruptedException {
        if (!process.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS)) {
            close();
            throw failure("did not end in " + PATIENCE.toMinutes() + " minutes");
        }
        double seconds = (System.nanoTime() - started) / 1e9;
        if (process.exitValue() != 0) {
            throw failure("ended with status " + process.exitValue());
        }
        return seconds;
    }

    public void requireAlive() throws IOException {
        if (!process.isAlive()) {
            throw failure("ended early, with status " + process.exitValue());
        }
    }

    public List<String> log() throws IOException {
        return Files.readAllLines(log);
    }

    private BenchmarkFailure failure(String what) throws IOException {
        List<String> lines = log();
        return new BenchmarkFailure(name + " " + what + "; its log ends with:\n"
                + String.join("\n", lines.subList(Math.max(0, lines.size() - LOG_LINES_SHOWN), lines.size())));
    }

    @Override
    public void close() {
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.destroyForcibly().onExit().join();
    }
}
