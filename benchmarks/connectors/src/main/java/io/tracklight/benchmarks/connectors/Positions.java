package io.tracklight.benchmarks.connectors;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tracklight.benchmarks.harness.BenchmarkFailure;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** That many CSV records {@code id,time,x,y,speed,heading} of about 55 bytes: one report of each object, over and over. */
record Positions(int count) {
    /** Counts are multiples of this. */
    static final int OBJECTS = 1000;

    static final String METADATA = """
            {'epsg': 4326, 'featureType': 'POINT', 'idFieldName': 'id', 'dateTimeFormat': 'yyyy-MM-dd HH:mm:ss', 'fieldInfos': [
              {'name': 'id', 'source': '0', 'nType': 'TEXT'}, {'name': 'time', 'source': '1', 'nType': 'DATETIME'},
              {'name': 'x', 'source': '2', 'nType': 'DOUBLE'}, {'name': 'y', 'source': '3', 'nType': 'DOUBLE'},
              {'name': 'speed', 'source': '4', 'nType': 'DOUBLE'}, {'name': 'heading', 'source': '5', 'nType': 'INT32'}]}""";

    private static final List<String> LINES = lines();
    private static final List<byte[]> MESSAGES =
            LINES.stream().map(line -> line.getBytes(UTF_8)).toList();
    private static final byte[] ROUND = body(OBJECTS);

    private static List<String> lines() {
        SplittableRandom random = new SplittableRandom(1);
        return IntStream.range(0, OBJECTS)
                .mapToObj(object -> String.format(
                        Locale.ROOT,
                        "v%05d,2030-01-01 00:00:%02d,%.5f,%.5f,%.1f,%d",
                        object,
                        object * 60 / OBJECTS,
                        random.nextDouble(-120, -70),
                        random.nextDouble(25, 49),
                        random.nextDouble(40),
                        random.nextInt(360)))
                .toList();
    }

    /** Without its line end. */
    String line(int record) {
        return LINES.get(record % OBJECTS);
    }

    /** Of the shape that a node's have, since the keys' order and length cost a server time. */
    static String eventId(int record) {
        return "5f0c3a9e12d47b60-" + record + "-9b1e77c0a4d2f385";
    }

    /** The same as bytes, which must not be changed. */
    byte[] message(int record) {
        return MESSAGES.get(record % OBJECTS);
    }

    /** The first records, each with its line end. */
    static byte[] body(int records) {
        return IntStream.range(0, records)
                .mapToObj(record -> LINES.get(record % OBJECTS) + "\n")
                .collect(Collectors.joining())
                .getBytes(UTF_8);
    }

    /** Of all records with their line ends. */
    long bytes() {
        return (long) ROUND.length * (count / OBJECTS);
    }

    void writeTo(OutputStream out) throws IOException {
        for (int done = 0; done < count; done += OBJECTS) {
            out.write(ROUND);
        }
    }

    static long countLines(InputStream in) throws IOException {
        byte[] buffer = new byte[64 * 1024];
        long lines = 0;
        for (int length = in.read(buffer); length >= 0; length = in.read(buffer)) {
            for (int i = 0; i < length; i++) {
                lines += buffer[i] == '\n' ? 1 : 0;
            }
        }
        return lines;
    }

    /** For the end of a sender's stage. */
    void requireArrived(long arrived) {
        if (arrived != count) {
            throw new BenchmarkFailure("the server got " + arrived + " of " + count + " records");
        }
    }
}
