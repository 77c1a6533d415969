package io.tracklight.it.faults;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Collectors;

/** A seeded feed of readings, shuffled within its allowed lateness, and a model with one node of every windowed kind. */
final class Readings {
    /** One line of the feed; the value is in tenths. */
    record Reading(int line, String id, String site, long second, int tenths) {
        String csv() {
            return id + "," + site + "," + second + "," + tenths / 10.0;
        }
    }

    private static final String FIGURES = """
            "eventIdFieldName": "event", "aggregates": [{"function": "count"},
              {"function": "distinct", "fieldName": "id"}, {"function": "sum", "fieldName": "value"},
              {"function": "min", "fieldName": "value"}, {"function": "max", "fieldName": "value"},
              {"function": "mean", "fieldName": "value"}, {"function": "deviation", "fieldName": "value"}]""";

    private static final String WINDOW = "\"className\": \"WindowMapper\", " + FIGURES + ", ";

    /** By name, which is also that of the node's output file. */
    static final Map<String, String> NODES = Map.of(
            "tumbling", WINDOW + "\"size\": \"60s\", \"keyFieldNames\": [\"site\"]",
            "sliding", WINDOW + "\"size\": \"50s\", \"slide\": \"20s\", \"keyFieldNames\": [\"site\", \"id\"]",
            "all", WINDOW + "\"size\": \"10s\", \"keyFieldNames\": []",
            "session", WINDOW + "\"gap\": \"8s\"",
            "records", WINDOW + "\"records\": 7, \"slideRecords\": 3, \"keyFieldNames\": [\"site\"]",
            "count", "\"className\": \"CountMapper\", \"keyFieldNames\": [\"site\"]",
            "trend", "\"className\": \"TrendMapper\", \"fieldName\": \"value\", \"percent\": 70, \"within\": \"15s\"");

    private Readings() {}

    /** In the order of the file. Ten come each second, each up to 30 s behind. */
    static List<Reading> of(long seed, int count) {
        SplittableRandom random = new SplittableRandom(seed);
        List<Reading> readings = new ArrayList<>();
        for (int line = 0; line < count; line++) {
            int sensor = random.nextInt(50);
            readings.add(new Reading(
                    line,
                    "s" + sensor,
                    "site" + (sensor + random.nextInt(2)) % 9,
                    1_700_000_000 + line / 10 - random.nextInt(31),
                    random.nextInt(-100, 900)));
        }
        return readings;
    }

    static String csv(List<Reading> readings) {
        return readings.stream().map(reading -> reading.csv() + "\n").collect(Collectors.joining());
    }

    /** Reads {@code in.csv}, and writes into the folder {@code ${OUT}}. The filter spreads each site over its tasks. */
    static String model() {
        String nodes = NODES.entrySet().stream()
                .map(node -> """
                        "%1$s": {%2$s, "prevNodes": ["Spread"], "nextNodes": ["%1$s-out"], "parallelism": "${TASKS}"},
                        "%1$s-out": {"className": "FileSender", "filePath": "${OUT}/%1$s",
                          "formatter": {"className": "JsonFormatter"}}""".formatted(node.getKey(), node.getValue()))
                .collect(Collectors.joining(",\n"));
        return """
                {"sparkParameter": {"checkPointDir": "${OUT}/state", "interval": 100},
                 "stream": {"nodeDic": {
                   "Feed": {"className": "SingleTextFileReceiver", "filePath": "in.csv",
                     "readInterva": 10, "rowsOneTime": "${ROWS:-1000000}", "reader": {"className": "CSVFormatter"},
                     "metadata": {"idFieldName": "id", "timeFieldName": "time", "dateTimeFormat": "epochSeconds",
                       "allowedLateness": "10m", "fieldInfos": [
                         {"name": "id", "source": "0", "nType": "TEXT"}, {"name": "site", "source": "1", "nType": "TEXT"},
                         {"name": "time", "source": "2", "nType": "DATETIME"},
                         {"name": "value", "source": "3", "nType": "DOUBLE"}]}},
                   "Spread": {"className": "FeatureFilter", "filter": "true", "prevNodes": ["Feed"],
                     "parallelism": "${TASKS}"},
                   %s}}}
                """.formatted(nodes);
    }
}
