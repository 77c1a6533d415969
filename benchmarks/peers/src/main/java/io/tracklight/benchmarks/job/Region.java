package io.tracklight.benchmarks.job;

/** The box around the continental US, in degrees. Every generated position lies inside it. */
public final class Region {
    public static final int WEST = -125;
    public static final int SOUTH = 24;
    public static final int WIDTH = 59;
    public static final int HEIGHT = 26;

    private Region() {}

    public static boolean contains(double x, double y) {
        return x > WEST && x < WEST + WIDTH && y > SOUTH && y < SOUTH + HEIGHT;
    }
}
