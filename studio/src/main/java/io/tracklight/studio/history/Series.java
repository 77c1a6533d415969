package io.tracklight.studio.history;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** A field's values over time, thinned to the lowest and the highest of each stretch, so that no peak is lost. */
final class Series {
    private record Point(long time, double value) {}

    private final int most;

    /** In time order. Each doubling of the stretch halves their number. */
    private List<Point> points = new ArrayList<>();

    private long stretchMillis;

    /** Gives at most that many points, from 4 up. */
    Series(int most) {
        this.most = most;
    }

    /** In time order. */
    void add(long time, double value) {
        points.add(new Point(time, value));
        if (points.size() >= 4 * most) {
            thin();
        }
    }

    private void thin() {
        while (points.size() > most) {
            long start = points.get(0).time();
            long span = points.get(points.size() - 1).time() - start;
            while (stretchMillis * (most / 2) <= span) {
                stretchMillis = Math.max(1, 2 * stretchMillis);
            }
            List<Point> kept = new ArrayList<>();
            for (int from = 0, to = 0; from < points.size(); from = to) {
                long stretch = Math.floorDiv(points.get(from).time(), stretchMillis);
                while (to < points.size() && Math.floorDiv(points.get(to).time(), stretchMillis) == stretch) {
                    to++;
                }
                keepExtremes(points.subList(from, to), kept);
            }
            stretchMillis *= kept.size() > most ? 2 : 1;
            points = kept;
        }
    }

    private static void keepExtremes(List<Point> stretch, List<Point> kept) {
        int low = 0;
        int high = stretch.size() - 1;
        for (int i = 0; i < stretch.size(); i++) {
            low = stretch.get(i).value() < stretch.get(low).value() ? i : low;
            high = stretch.get(i).value() > stretch.get(high).value() ? i : high;
        }
        IntStream.of(low, high).sorted().distinct().forEach(i -> kept.add(stretch.get(i)));
    }

    Map<String, Object> result() {
        thin();
        return Map.of(
                "times", points.stream().map(Point::time).toList(),
                "values", points.stream().map(Point::value).toList());
    }
}
