package io.tracklight.operators.tracks;

import io.tracklight.geo.Spot;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** Finds the nearest of a fixed set of spots: a k-d tree in three dimensions. Safe for any thread. */
final class SpotTree {
    private static final int LEAF = 8;
    private static final double EARTH_RADIUS_SQUARED = 6.371e6 * 6.371e6;

    private final List<Spot> spots;
    /** The spots' numbers. The middle of each range splits it along its axis. */
    private final int[] order;

    private final byte[] axes;
    private final double[] xyz;
    /** At the middle of each range, its box: the least x, y and z, then the greatest. */
    private final double[] boxes;

    /** Needs at least one spot. */
    SpotTree(List<Spot> spots) {
        this.spots = List.copyOf(spots);
        Integer[] sorted = IntStream.range(0, spots.size()).boxed().toArray(Integer[]::new);
        axes = new byte[sorted.length];
        boxes = new double[6 * sorted.length];
        split(sorted, 0, sorted.length);
        order = Arrays.stream(sorted).mapToInt(Integer::intValue).toArray();
        xyz = new double[3 * order.length];
        Arrays.setAll(xyz, i -> along(spots.get(order[i / 3]), i % 3));
    }

    private void split(Integer[] sorted, int from, int to) {
        int middle = (from + to) >>> 1;
        double widest = -1;
        for (byte axis = 0; axis < 3; axis++) {
            double least = Double.POSITIVE_INFINITY;
            double greatest = Double.NEGATIVE_INFINITY;
            for (int i = from; i < to; i++) {
                least = Math.min(least, along(spots.get(sorted[i]), axis));
                greatest = Math.max(greatest, along(spots.get(sorted[i]), axis));
            }
            boxes[6 * middle + axis] = least;
            boxes[6 * middle + 3 + axis] = greatest;
            if (greatest - least > widest) {
                widest = greatest - least;
                axes[middle] = axis;
            }
        }
        if (to - from > LEAF) {
            Arrays.sort(sorted, from, to, Comparator.comparingDouble(i -> along(spots.get(i), axes[middle])));
            split(sorted, from, middle);
            split(sorted, middle + 1, to);
        }
    }

    private static double along(Spot spot, int axis) {
        return axis == 0 ? spot.x() : axis == 1 ? spot.y() : spot.z();
    }

    /** For one thread. */
    final class Search {
        private final double[] from = new double[3];
        private int[] rivals = new int[16];
        private int rivalCount;
        /** The square of the longest chord whose geodesic may yet be the shortest. */
        private double reach;

        private double metres;

        /** The number of the spot with the shortest geodesic; the first of several. */
        int nearest(Spot spot) {
            Arrays.setAll(from, axis -> along(spot, axis));
            rivalCount = 0;
            reach = Double.POSITIVE_INFINITY;
            visit(0, order.length);
            int nearest = -1;
            metres = Double.POSITIVE_INFINITY;
            for (int i = 0; i < rivalCount; i++) {
                if (chordSquared(rivals[i]) <= reach) {
                    int number = order[rivals[i]];
                    double way = spot.metresTo(spots.get(number));
                    if (way < metres || (way == metres && number < nearest)) {
                        metres = way;
                        nearest = number;
                    }
                }
            }
            return nearest;
        }

        /** The way to the spot last found. */
        double metres() {
            return metres;
        }

        private void visit(int start, int end) {
            int middle = (start + end) >>> 1;
            if (toBoxSquared(middle) > reach) {
                return;
            }
            if (end - start <= LEAF) {
                for (int at = start; at < end; at++) {
                    consider(at);
                }
                return;
            }
            boolean below = from[axes[middle]] < xyz[3 * middle + axes[middle]];
            visit(below ? start : middle + 1, below ? middle : end);
            consider(middle);
            visit(below ? middle + 1 : start, below ? end : middle);
        }

        private double toBoxSquared(int middle) {
            double sum = 0;
            for (int axis = 0; axis < 3; axis++) {
                double below = boxes[6 * middle + axis] - from[axis];
                double above = from[axis] - boxes[6 * middle + 3 + axis];
                // Twice the positive part of each, with no branch to mispredict.
                double twice = below + Math.abs(below) + above + Math.abs(above);
                sum += twice * twice;
            }
            // A shade less, so that rounding hides no tie.
            return sum * 0.2499999;
        }

        private void consider(int at) {
            double chordSquared = chordSquared(at);
            if (chordSquared <= reach) {
                // The earth's curvature varies by 1 %, so a slightly longer chord may have the shorter arc.
                reach = Math.min(reach, chordSquared * (1 + 0.01 * chordSquared / EARTH_RADIUS_SQUARED));
                if (rivalCount == rivals.length) {
                    rivals = Arrays.copyOf(rivals, 2 * rivalCount);
                }
                rivals[rivalCount++] = at;
            }
        }

        private double chordSquared(int at) {
            double dx = xyz[3 * at] - from[0];
            double dy = xyz[3 * at + 1] - from[1];
            double dz = xyz[3 * at + 2] - from[2];
            return dx * dx + dy * dy + dz * dz;
        }
    }
}
