package io.tracklight.state.journal;

import io.tracklight.data.Bytes;
import io.tracklight.data.BytesReader;
import io.tracklight.node.StoredVersion;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;

/**
 * The identities of the messages that a reader has passed on, as runs of consecutive numbers in each series. All of a
 * Kafka partition is one run. Past {@link #MOST_RUNS}, the run that has not grown for longest is forgotten.
 */
final class SeenMessages {
    static final int MOST_RUNS = 100_000;
    private static final String POSITION = "series";
    private static final int VERSION = 1;

    private static final class Run {
        final String series;
        final long first;
        long last;

        Run(String series, long first, long last) {
            this.series = series;
            this.first = first;
            this.last = last;
        }
    }

    private final NavigableSet<Run> inOrder =
            new TreeSet<>(Comparator.<Run, String>comparing(run -> run.series).thenComparingLong(run -> run.first));
    private final Set<Run> byAge = new LinkedHashSet<>();

    SeenMessages(Map<String, byte[]> positions) {
        byte[] saved = positions.get(POSITION);
        if (saved != null) {
            BytesReader in = StoredVersion.check(new BytesReader(saved), VERSION, "journal position");
            while (in.hasMore()) {
                keep(new Run(in.readText(), in.readLong(), in.readLong()));
            }
        }
    }

    /** Returns false if the message has been seen before. */
    boolean add(String series, long number) {
        Run alone = new Run(series, number, number);
        Run before = inOrder.floor(alone);
        if (before == null || !before.series.equals(series)) {
            keep(alone);
        } else if (number <= before.last) {
            return false;
        } else if (number - 1 == before.last) {
            before.last = number;
            byAge.remove(before);
            byAge.add(before);
        } else {
            keep(alone);
        }
        return true;
    }

    private void keep(Run run) {
        inOrder.add(run);
        byAge.add(run);
        if (byAge.size() > MOST_RUNS) {
            Run oldest = byAge.iterator().next();
            byAge.remove(oldest);
            inOrder.remove(oldest);
        }
    }

    void saveTo(Map<String, byte[]> positions) {
        if (byAge.isEmpty()) {
            return;
        }
        Bytes out = new Bytes(64);
        out.appendInt(VERSION);
        for (Run run : byAge) {
            out.appendText(run.series);
            out.appendLong(run.first);
            out.appendLong(run.last);
        }
        positions.put(POSITION, out.toArray());
    }
}
