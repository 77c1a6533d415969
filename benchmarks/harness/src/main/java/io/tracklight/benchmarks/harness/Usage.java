package io.tracklight.benchmarks.harness;

/** What a process used from command to exit. CPU time is user and system time on all threads. */
record Usage(double seconds, double cpuSeconds, double peakMegabytes) {
    /** The format for GNU time that {@link #parse} reads. */
    static final String FORMAT = "%e %U %S %M";

    static Usage parse(String report) {
        String[] values = report.trim().split(" ");
        return new Usage(
                Double.parseDouble(values[0]),
                Double.parseDouble(values[1]) + Double.parseDouble(values[2]),
                Double.parseDouble(values[3]) / 1024);
    }
}
