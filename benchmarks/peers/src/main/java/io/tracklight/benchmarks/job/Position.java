package io.tracklight.benchmarks.job;

/** One report of a moving object. Public fields and no constructor make it a POJO for Flink's serializer. */
public class Position {
    public String id = "";
    public long epochSecond;
    public double x;
    public double y;
    public double speed;
    public int heading;
    public double kmh;
}
