package io.tracklight.plugins.video;

/** Picks the first frame of each interval, so that the pace does not drift. Times are microseconds from any start. */
final class Sampler {
    private final long interval;
    private long due;

    Sampler(long interval, long due) {
        this.interval = interval;
        this.due = due;
    }

    boolean picks(long time) {
        if (interval == 0) {
            return true;
        } else if (time < due) {
            return false;
        }
        due = (time / interval + 1) * interval;
        return true;
    }

    long due() {
        return due;
    }
}
