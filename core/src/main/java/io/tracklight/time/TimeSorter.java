package io.tracklight.time;

import io.tracklight.data.Batch;
import io.tracklight.data.BatchGatherer;
import java.util.Arrays;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Holds records back, and lets them go in the order of their watermarks. Ties go by origin and only then by arrival, so
 * the order does not depend on which path was faster.
 */
final class TimeSorter {
    private static final int MOST_AT_ONCE = 2048;
    private static final int LONG_STRETCH = 256;

    /** What is left of one batch, in order. */
    private static final class Run {
        final Batch batch;
        final int[] rows;
        final long arrival;
        int next;

        Run(Batch batch, int[] rows, long arrival) {
            this.batch = batch;
            this.rows = rows;
            this.arrival = arrival;
        }

        int head() {
            return rows[next];
        }
    }

    private final PriorityQueue<Run> runs = new PriorityQueue<>(TimeSorter::compare);
    private long arrivals;

    void hold(Batch batch) {
        if (batch.size() > 0) {
            int[] rows = IntStream.range(0, batch.size())
                    .boxed()
                    .sorted((a, b) -> compare(batch, a, batch, b))
                    .mapToInt(Integer::intValue)
                    .toArray();
            runs.add(new Run(batch, rows, arrivals++));
        }
    }

    /** The earliest records whose watermark is before that one; null if there are none. */
    @Nullable
    Batch takeBefore(long watermark) {
        if (!isDue(runs.peek(), watermark)) {
            return null;
        }
        BatchGatherer due = new BatchGatherer();
        while (due.size() < MOST_AT_ONCE && isDue(runs.peek(), watermark)) {
            Run run = runs.remove();
            Run rival = runs.peek();
            int first = run.next;
            do {
                run.next++;
            } while (isDue(run, watermark) && (rival == null || compare(run, rival) < 0));
            int end = run.next;
            boolean isLong = end - first >= LONG_STRETCH;
            boolean waits = isLong && due.size() > 0;
            run.next = waits ? first : end;
            if (run.next < run.rows.length) {
                runs.add(run);
            }
            // A feed that is mostly in order comes in long stretches, which are not worth copying into one batch.
            if (isLong) {
                return waits ? due.build() : run.batch.select(Arrays.copyOfRange(run.rows, first, end), end - first);
            }
            for (int at = first; at < end; at++) {
                due.add(run.batch, run.rows[at]);
            }
        }
        return due.build();
    }

    private static boolean isDue(@Nullable Run run, long watermark) {
        return run != null && run.next < run.rows.length && run.batch.watermark(run.head()) < watermark;
    }

    /** In the order of arrival, which holding them again then keeps. */
    void forEachHeld(Consumer<Batch> action) {
        runs.stream().sorted(Comparator.comparingLong(run -> run.arrival)).forEach(run -> {
            int[] left = Arrays.copyOfRange(run.rows, run.next, run.rows.length);
            action.accept(run.batch.select(left, left.length));
        });
    }

    private static int compare(Run a, Run b) {
        int order = compare(a.batch, a.head(), b.batch, b.head());
        return order != 0 ? order : Long.compare(a.arrival, b.arrival);
    }

    private static int compare(Batch a, int rowA, Batch b, int rowB) {
        int order = Long.compare(a.watermark(rowA), b.watermark(rowB));
        if (order != 0) {
            return order;
        }
        int originA = a.origin(rowA);
        int originB = b.origin(rowB);
        order = Long.compare(
                a.origins().sources()[originA].identity(),
                b.origins().sources()[originB].identity());
        if (order == 0) {
            order = Long.compare(a.origins().places()[originA], b.origins().places()[originB]);
        }
        return order != 0
                ? order
                : Integer.compare(a.origins().parts()[originA], b.origins().parts()[originB]);
    }
}
