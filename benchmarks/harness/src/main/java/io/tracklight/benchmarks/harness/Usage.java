package io.tracklight.benchmarks.harness;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** What a process used from command to exit. CPU time is user and system time on all threads. */
public record Usage(double seconds, double cpuSeconds, double peakMegabytes) {
    private static final String GNU_TIME = "/usr/bin/time";

    /** What goes before a command, so that it leaves a report in that file for {@link #parse}. */
    public static List<String> recordedIn(Path report) {
        requireGnuTime();
        return List.of(GNU_TIME, "-f", "%e %U %S %M", "-o", report.toString());
    }

    private static void requireGnuTime() {
        if (!Files.isExecutable(Path.of(GNU_TIME))) {
            throw new BenchmarkFailure("timed runs need GNU time at " + GNU_TIME + " (Debian's package is `time`)");
        }
    }

    public static Usage parse(String report) {
        String[] values = report.trim().split(" ");
        return new Usage(
                Double.parseDouble(values[0]),
                Double.parseDouble(values[1]) + Double.parseDouble(values[2]),
                Double.parseDouble(values[3]) / 1024);
    }
}
