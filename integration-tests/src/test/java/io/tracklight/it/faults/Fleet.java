package io.tracklight.it.faults;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A seeded day of traffic over overlapping fences, in which about every third step crosses an edge. */
public final class Fleet {
    /** A receiver's {@code reader} and {@code metadata} for {@link #lines}, which have no header. */
    public static final String INPUT = """
            "reader": {"className": "CSVFormatter"},
            "metadata": {"idFieldName": "id", "fieldInfos": [
              {"name": "id", "source": "0", "nType": "TEXT"}, {"name": "step", "source": "1", "nType": "INT32"},
              {"name": "x", "source": "2", "nType": "DOUBLE"}, {"name": "y", "source": "3", "nType": "DOUBLE"},
              {"name": "speed", "source": "4", "nType": "DOUBLE"}]}""";

    private static final int OBJECTS = 2000;
    private static final int SIDE = 10;

    private Fleet() {}

    /** One line in a thousand has a word for its speed, and belongs in the dead letters. */
    public static List<String> lines(long seed, int count) {
        SplittableRandom random = new SplittableRandom(seed);
        double[] x = random.doubles(OBJECTS, 0, SIDE).toArray();
        double[] y = random.doubles(OBJECTS, 0, SIDE).toArray();
        List<String> lines = new ArrayList<>();
        for (int step = 0; step < count; step++) {
            int bus = random.nextInt(OBJECTS);
            x[bus] = Math.abs(x[bus] + random.nextDouble(-0.3, 0.3));
            y[bus] = Math.abs(y[bus] + random.nextDouble(-0.3, 0.3));
            String speed = step % 1000 == 999 ? "fast" : String.valueOf(random.nextInt(60));
            lines.add("bus-" + bus + "," + step + "," + (float) x[bus] + "," + (float) y[bus] + "," + speed);
        }
        return lines;
    }

    public static String csv(long seed, int count) {
        return String.join("\n", lines(seed, count)) + "\n";
    }

    /** Squares that overlap their neighbours to the east, with gaps to the north. */
    public static String fences() {
        return IntStream.range(0, SIDE * SIDE)
                .mapToObj(square -> fence("zone-" + square, square % SIDE, square / SIDE))
                .collect(Collectors.joining(",\n", "{\"type\": \"FeatureCollection\", \"features\": [\n", "]}"));
    }

    private static String fence(String id, int west, int south) {
        return """
                {"type": "Feature", "properties": {"code": "%1$s"}, "geometry": {"type": "Polygon", "coordinates":
                  [[[%2$s, %3$s], [%4$s, %3$s], [%4$s, %5$s], [%2$s, %5$s], [%2$s, %3$s]]]}}""".formatted(id, west, south, west + 1.2, south + 0.8);
    }

    /**
     * A model: {@code Feed} -> {@code Moving} -> {@code Fence} on {@code fences.geojson} -> the senders. {@code ${TASKS}}
     * sets the parallelism in the middle.
     *
     * @param feed the receiver's class and own keys
     * @param senders by name, each one's class and keys
     * @param tracklight the members of the {@code tracklight} object
     */
    public static String model(String feed, Map<String, String> senders, String tracklight) {
        String ends = senders.entrySet().stream()
                .map(sender -> "\"%s\": {%s, \"prevNodes\": [\"Fence\"]}".formatted(sender.getKey(), sender.getValue()))
                .collect(Collectors.joining(",\n"));
        return """
                {"sparkParameter": {"checkPointDir": "${STATE:-state}", "interval": "${INTERVAL:-100}"},
                 "tracklight": {%s},
                 "stream": {"nodeDic": {
                   "Feed": {%s, %s, "nextNodes": ["Moving"]},
                   "Moving": {"className": "FeatureFilter", "filter": "[speed] > 5", "parallelism": "${TASKS:-1}"},
                   "Fence": {"className": "GeoTaggerMapper", "prevNodes": ["Moving"], "parallelism": "${TASKS:-1}",
                     "connection": {"type": "geojson", "info": [{"server": "fences.geojson"}]},
                     "fenceID": "code", "fenceName": "code", "eventIdFieldName": "event"},
                   %s}}}
                """.formatted(tracklight, feed, INPUT, ends);
    }

    /** Reads {@code track.csv}, {@code ${ROWS}} lines every 10 ms. */
    public static String fileFeed() {
        return """
                "className": "SingleTextFileReceiver", "filePath": "track.csv",
                "readInterva": 10, "rowsOneTime": "${ROWS:-1000000}\"""";
    }

    public static String fileSender(String path) {
        return "\"className\": \"FileSender\", \"filePath\": \"" + path + "\"";
    }
}
