package io.tracklight.benchmarks.workload;

import io.tracklight.benchmarks.job.Region;
import java.util.SplittableRandom;
import java.util.function.Consumer;

/** The generated fences. Each is one ring, given as x, y, x, y and so on, without the closing vertex. */
public enum FenceSet {
    /** Stands in for the US counties: 3,200 polygons of 32 vertices that share their crooked borders. */
    COUNTIES {
        @Override
        void generate(int shrink, Consumer<double[]> rings) {
            int side = 8;
            for (int county = 0; county < 80 * 40; county++) {
                double[] ring = new double[2 * 4 * side];
                int u = county % 80 * side;
                int v = county / 80 * side;
                for (int vertex = 0; vertex < 4 * side; vertex++) {
                    SplittableRandom jitter = new SplittableRandom(u * 1000L + v);
                    ring[2 * vertex] = -118 + (u + jitter.nextDouble(0.4)) * 0.55 / side;
                    ring[2 * vertex + 1] = 27 + (v + jitter.nextDouble(0.4)) * 0.5 / side;
                    switch (vertex / side) {
                        case 0 -> u++;
                        case 1 -> v++;
                        case 2 -> u--;
                        default -> v--;
                    }
                }
                rings.accept(ring);
            }
        }
    },

    /** Austin's, which are never generated. */
    ZIP_CODES {
        @Override
        void generate(int shrink, Consumer<double[]> rings) {
            throw new UnsupportedOperationException("only the real zip codes suit the buses");
        }
    },

    /** A million hexagons about 3 km wide, which cover about a third of the region. */
    SMALL {
        @Override
        void generate(int shrink, Consumer<double[]> rings) {
            int columns = 1600 / shrink;
            int rows = 625 / shrink;
            double dx = (double) Region.WIDTH / columns;
            double dy = (double) Region.HEIGHT / rows;
            for (int row = 0; row < rows; row++) {
                for (int column = 0; column < columns; column++) {
                    double x = Region.WEST + (column + 0.5) * dx;
                    rings.accept(star(x, Region.SOUTH + (row + 0.5) * dy, 0.4 * dx, 6, 0, 0));
                }
            }
        }
    },

    /** 200 islands of 100,000 vertices, rough at every scale. */
    COASTLINES {
        @Override
        void generate(int shrink, Consumer<double[]> rings) {
            int vertices = 100_000 / (shrink * shrink);
            int octaves = Integer.SIZE - Integer.numberOfLeadingZeros(vertices) - 4;
            for (int row = 0; row < 10; row++) {
                for (int column = 0; column < 20; column++) {
                    double x = Region.WEST + (column + 0.5) * Region.WIDTH / 20;
                    double y = Region.SOUTH + (row + 0.5) * Region.HEIGHT / 10;
                    rings.accept(star(x, y, 1.05, vertices, octaves, row * 20L + column));
                }
            }
        }
    },

    /** 50 layers of squares 5° wide, each shifted a little, so that a point lies in one square of each. */
    OVERLAPPING {
        @Override
        void generate(int shrink, Consumer<double[]> rings) {
            for (int layer = 0; layer < 50; layer++) {
                for (double y = Region.SOUTH - layer * 3 / 32.0; y < Region.SOUTH + Region.HEIGHT; y += 5) {
                    for (double x = Region.WEST - layer * 3 / 32.0; x < Region.WEST + Region.WIDTH; x += 5) {
                        rings.accept(new double[] {x, y, x + 5, y, x + 5, y + 5, x, y + 5});
                    }
                }
            }
        }
    };

    /** A {@code shrink} of n divides the size of the two huge sets by n squared. */
    abstract void generate(int shrink, Consumer<double[]> rings);

    /** A ring whose distance from its centre is a sum of waves, so that it never crosses itself. */
    private static double[] star(double x, double y, double radius, int vertices, int octaves, long seed) {
        double[] phases =
                new SplittableRandom(seed).doubles(octaves, 0, 2 * Math.PI).toArray();
        double[] ring = new double[2 * vertices];
        for (int vertex = 0; vertex < vertices; vertex++) {
            double angle = 2 * Math.PI * vertex / vertices;
            double distance = radius;
            double amplitude = 0.08 * radius;
            for (int octave = 0; octave < octaves; octave++, amplitude *= 0.6) {
                distance += amplitude * Math.sin((3 << octave) * angle + phases[octave]);
            }
            ring[2 * vertex] = x + distance * Math.cos(angle);
            ring[2 * vertex + 1] = y + distance * Math.sin(angle);
        }
        return ring;
    }
}
