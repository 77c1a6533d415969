package io.tracklight.benchmarks.live;

import java.io.IOException;
import java.util.List;
import org.HdrHistogram.Histogram;

/** Subscribers of one kind, with the age of the states that they get. For one thread at a time. */
final class Audience {
    static final int UNLIMITED = 4 << 20;

    private final String name;
    private final List<Subscriber> members;
    private final int bytesPerSecond;
    private final Histogram ages = new Histogram(2);
    private long lastRead = System.nanoTime();

    /** Each member reads that many bytes a second; 0 for as many as come. */
    Audience(String name, List<Subscriber> members, int bytesPerSecond) {
        this.name = name;
        this.members = members;
        this.bytesPerSecond = bytesPerSecond;
    }

    List<Subscriber> members() {
        return members;
    }

    void read(Broadcaster broadcaster, boolean measuring) throws IOException {
        long before = lastRead;
        lastRead = System.nanoTime();
        int most = bytesPerSecond == 0 ? UNLIMITED : (int) (bytesPerSecond * ((lastRead - before) / 1e9));
        for (Subscriber member : members) {
            member.read(most, update -> {
                if (measuring) {
                    ages.recordValue(Math.max(0, System.nanoTime() - broadcaster.due(update)) / 1000);
                }
            });
        }
    }

    String row(double seconds) {
        return LiveBenchmark.row(members.size() + " " + name, ages.getTotalCount() / seconds / members.size(), ages);
    }
}
