package io.tracklight.benchmarks.job;

/** One object's figures for one window. Public fields and no constructor make it a POJO for Flink's serializer. */
public final class WindowSummary {
    public String id = "";
    public long startSecond;
    public long count;
    public double leastKmh = Double.POSITIVE_INFINITY;
    public double mostKmh = Double.NEGATIVE_INFINITY;
    public long headings;
}
