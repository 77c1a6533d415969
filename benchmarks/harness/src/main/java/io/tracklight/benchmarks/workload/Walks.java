package io.tracklight.benchmarks.workload;

import io.tracklight.benchmarks.job.FenceTree;
import io.tracklight.benchmarks.job.LineBuffer;
import io.tracklight.benchmarks.job.Region;
import io.tracklight.benchmarks.job.TimeText;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Instant;
import java.util.SplittableRandom;

/**
 * Writes seeded random walks that start on land. Each object reports once in each ten seconds, in an order that changes
 * every time. A shorter file is the start of a longer one.
 */
final class Walks {
    private static final long START = Instant.parse("2027-01-01T08:00:00Z").getEpochSecond();
    private static final int REPORT_SECONDS = 10;

    /** Takes about 2% of steps into another county. */
    private static final double STEP_DEGREES = 0.009;

    private final SplittableRandom random = new SplittableRandom(20270101);
    private final TimeText times = new TimeText();
    private final FenceTree land;
    private final Input input;
    private final Notes notes;
    private final int objects;
    private final double[] xs;
    private final double[] ys;
    private final short[] headings;

    Walks(FenceTree land, Input input) {
        this.land = land;
        this.input = input;
        notes = new Notes(input.shape());
        objects = input.objects();
        xs = new double[objects];
        ys = new double[objects];
        headings = new short[objects];
    }

    void write(Path file) throws IOException {
        // Text and placeholders alternate; each placeholder is one letter.
        String[] pieces = template().split("\\$");
        byte[][] texts = new byte[pieces.length][];
        for (int i = 0; i < pieces.length; i++) {
            texts[i] = pieces[i].getBytes(StandardCharsets.UTF_8);
        }
        try (LineBuffer out = new LineBuffer(file.toString())) {
            long stride = 1;
            for (long event = 0; event < input.events(); event++) {
                if (event % objects == 0) {
                    stride = coprimeStride();
                }
                int object = (int) ((event % objects + 1) * stride % objects);
                if (event < objects) {
                    place(object);
                } else {
                    object = input.shape() == Input.Shape.BUSY && random.nextBoolean() ? 0 : object;
                    step(object);
                }
                writeLine(out, texts, object, START + event * REPORT_SECONDS / objects);
            }
        }
    }

    private String template() {
        int extra = input.shape().extraColumns;
        String id = input.shape() == Input.Shape.NON_ASCII ? "京A·$i$" : "veh-$i$";
        String fields = "{\"id\":\"veh-$i$\",\"time\":\"$t$\",\"x\":$x$,\"y\":$y$,\"speed\":$s$,\"heading\":$h$}";
        return switch (input.format()) {
            case CSV -> id + ",$t$,$x$,$y$,$s$,$h$" + (extra == 0 ? "" : ",$r$".repeat(extra - 1) + ",$n$");
            case JSON -> fields;
            case GEOJSON ->
                "{\"type\":\"Feature\",\"geometry\":{\"type\":\"Point\",\"coordinates\":[$x$,$y$]},\"properties\":"
                        + fields + "}";
        };
    }

    private long coprimeStride() {
        long stride;
        do {
            stride = random.nextLong(objects) + 1;
        } while (!BigInteger.valueOf(stride).gcd(BigInteger.valueOf(objects)).equals(BigInteger.ONE));
        return stride;
    }

    private void place(int object) {
        do {
            xs[object] = Region.WEST + random.nextDouble(Region.WIDTH);
            ys[object] = Region.SOUTH + random.nextDouble(Region.HEIGHT);
        } while (land.find(xs[object], ys[object]).length == 0);
        headings[object] = (short) random.nextInt(360);
    }

    private void step(int object) {
        int heading = Math.floorMod(headings[object] + random.nextInt(-30, 31), 360);
        double x = xs[object] + STEP_DEGREES * Math.sin(Math.toRadians(heading));
        double y = ys[object] + STEP_DEGREES * Math.cos(Math.toRadians(heading));
        if (Region.contains(x, y)) {
            xs[object] = x;
            ys[object] = y;
        }
        headings[object] = (short) heading;
    }

    private void writeLine(LineBuffer out, byte[][] texts, int object, long second) {
        for (int i = 0; i < texts.length; i++) {
            if (i % 2 == 0) {
                out.write(texts[i]);
                continue;
            }
            switch (texts[i][0]) {
                case 'i' -> out.writeDigits(object, Math.max(6, digits(object)));
                case 't' -> out.write(times.format(second));
                case 'x' -> writeDecimal(out, Math.round(xs[object] * 1e6), 1_000_000);
                case 'y' -> writeDecimal(out, Math.round(ys[object] * 1e6), 1_000_000);
                // 0.0 to 45.9, of which 89% is above 5.
                case 's' -> writeDecimal(out, random.nextInt(460), 10);
                case 'r' -> writeDecimal(out, random.nextInt(100_000), 100);
                case 'n' -> out.write(notes.next());
                default -> out.writeDigits(headings[object], digits(headings[object]));
            }
        }
        out.endLine();
    }

    private static void writeDecimal(LineBuffer out, long units, int unitsInOne) {
        if (units < 0) {
            out.write('-');
        }
        long whole = Math.abs(units) / unitsInOne;
        out.writeDigits(whole, digits(whole));
        out.write('.');
        out.writeDigits(Math.abs(units) % unitsInOne, digits(unitsInOne) - 1);
    }

    private static int digits(long value) {
        return value < 10 ? 1 : 1 + digits(value / 10);
    }
}
