package io.tracklight.benchmarks.live;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.math.BigDecimal;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * Features that report in turn and drift east, over a square of ten degrees. Update n is of feature n modulo their count.
 * A message's numbers have fixed places, so that making and checking it leaves the cores to the studio.
 */
record Fleet(int size) {
    /** Coordinates are in millionths of a degree, from {@link #ORIGIN}. */
    static final int SIDE = 10_000_000;

    private static final int ORIGIN = 20_000_000;
    private static final int STEP = 4000;
    private static final String TEMPLATE =
            "{\"type\":\"Feature\",\"properties\":{\"id\":\"v0000000\",\"update\":\"u0000000000\","
                    + "\"speed\":41.5,\"route\":\"M15\"},\"geometry\":{\"type\":\"Point\",\"coordinates\":[00.000000,00.000000]}}";
    private static final byte[] BYTES = TEMPLATE.getBytes(US_ASCII);
    private static final int ID_AT = TEMPLATE.indexOf("v0") + 1;
    private static final int UPDATE_AT = TEMPLATE.indexOf("u0") + 1;
    private static final int UPDATE_DIGITS = 10;
    private static final int X_AT = TEMPLATE.indexOf('[') + 1;

    static final int MESSAGE_BYTES = BYTES.length;

    /** A box in the fleet's coordinates. */
    record Box(int west, int south, int east, int north) {
        static final Box ALL = new Box(0, 0, SIDE, SIDE);

        /** With that share of the square's area. */
        static Box random(SplittableRandom random, double share) {
            int side = (int) (SIDE * Math.sqrt(share));
            int west = random.nextInt(SIDE - side);
            int south = random.nextInt(SIDE - side);
            return new Box(west, south, west + side, south + side);
        }

        /** A pattern with west, south, east and north in it, in degrees. */
        String format(String pattern) {
            return String.format(
                    Locale.ROOT,
                    pattern,
                    IntStream.of(west, south, east, north)
                            .mapToObj(each -> BigDecimal.valueOf(ORIGIN + each, 6))
                            .toArray());
        }
    }

    int featureOf(long update) {
        return (int) (update % size);
    }

    /** The last update of that feature among the first {@code count}, which have each feature at least once. */
    long lastUpdate(int feature, long count) {
        return count - 1 - (count - 1 - feature) % size;
    }

    boolean isIn(Box box, long update) {
        int x = x(update);
        int y = y(update);
        return x >= box.west() && x <= box.east() && y >= box.south() && y <= box.north();
    }

    private int x(long update) {
        return (int) ((scatter(featureOf(update)) + update / size * STEP) % SIDE);
    }

    private int y(long update) {
        return scatter(size + featureOf(update));
    }

    private static int scatter(long seed) {
        long mixed = (seed + 1) * 0x9E3779B97F4A7C15L;
        mixed = (mixed ^ (mixed >>> 32)) * 0xBF58476D1CE4E5B9L;
        return (int) ((mixed >>> 16) % SIDE);
    }

    void write(long update, byte[] out, int at) {
        System.arraycopy(BYTES, 0, out, at, BYTES.length);
        digits(featureOf(update), out, at + ID_AT, 7);
        digits(update, out, at + UPDATE_AT, UPDATE_DIGITS);
        degrees(ORIGIN + x(update), out, at + X_AT);
        degrees(ORIGIN + y(update), out, at + X_AT + 10);
    }

    private static void degrees(int millionths, byte[] out, int at) {
        digits(millionths / 1_000_000, out, at, 2);
        digits(millionths, out, at + 3, 6);
    }

    private static void digits(long number, byte[] out, int at, int count) {
        long rest = number;
        for (int i = count - 1; i >= 0; i--, rest /= 10) {
            out[at + i] = (byte) ('0' + rest % 10);
        }
    }

    /** The number of the update that a message holds. */
    static long read(byte[] message, int at) {
        long update = 0;
        for (int i = 0; i < UPDATE_DIGITS; i++) {
            update = 10 * update + message[at + UPDATE_AT + i] - '0';
        }
        return update;
    }
}
