package io.tracklight.it.tracks;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Collectors;

/** Models over a CSV file that starts with ID, x, y and time. JSON here takes single quotes. */
public final class TrackModels {
    /** The files that {@link #everyNode} writes, in the folder {@code ${OUT}}. */
    public static final List<String> OUTPUTS = List.of("Measured", "Gaps", "Pairs", "FleetPairs");

    private TrackModels() {}

    static String model(String keys, String... nodes) {
        return ("{" + keys + "'stream': {'nodeDic': {" + String.join(",\n", nodes) + "}}}").replace('\'', '"');
    }

    static String node(String name, String className, String input, String keys) {
        return "'" + name + "': {" + keys + "'className': '" + className + "', 'prevNodes': ['" + input + "']}";
    }

    static String feed(String metadata, String moreFields) {
        return """
                'Feed': {'className': 'SingleTextFileReceiver', 'filePath': '${IN:-in.csv}',
                  'readInterva': 20, 'rowsOneTime': '${ROWS:-0}', 'reader': {'className': 'CSVFormatter'},
                  'metadata': {METADATA 'idFieldName': 'id', 'fieldInfos': [
                    {'name': 'id', 'source': '0', 'nType': 'TEXT'}, {'name': 'x', 'source': '1', 'nType': 'DOUBLE'},
                    {'name': 'y', 'source': '2', 'nType': 'DOUBLE'}, {'name': 'time', 'source': '3', 'nType': 'DATETIME'}
                    MORE]}}""".replace("METADATA", metadata).replace("MORE", moreFields);
    }

    /** Runs every track node, as {@code ${TASKS}} tasks; takes keys for the model, the metadata and the event nodes. */
    public static String everyNode(String keys, String lateness, String eventKeys) {
        String tasks = "'parallelism': '${TASKS:-1}', ";
        String near = tasks + eventKeys + "'distance': 150, 'partDistance': 200, 'forgetAfter': '20s', ";
        String more =
                ", {'name': 'step', 'source': '4', 'nType': 'INT32'}, {'name': 'fleet', 'source': '5', 'nType': 'TEXT'}";
        return model(
                keys,
                feed("'timeFieldName': 'time', " + lateness, more),
                node("Project", "ProjectMapper", "Feed", tasks + "'epsg': 3857, "),
                node("Clean", "TrackCleanFilter", "Project", tasks + "'maxSpeed': 300, 'forgetAfter': '40s', "),
                node(
                        "Speed",
                        "SpeedMapper",
                        "Clean",
                        tasks + "'fixes': 3, 'headingFieldName': 'heading', 'forgetAfter': '30s', "),
                node("Distance", "DistanceMapper", "Speed", tasks + "'x': 8, 'y': 49, 'epsg': 4326, "),
                node("Place", "ReverseGeocodeMapper", "Distance", tasks),
                node("Named", "FeatureMapMapper", "Place", "'srcToDesNamePair': {'step': 'event'}, "),
                node("Gap", "GapMapper", "Clean", tasks + eventKeys + "'gapAfter': '15s', 'forgetAfter': '50s', "),
                node("Near", "ProximityMapper", "Clean", near),
                node("FleetNear", "ProximityMapper", "Clean", near + "'keyFieldNames': ['fleet'], "),
                writer("Measured", "Named"),
                writer("Gaps", "Gap"),
                writer("Pairs", "Near"),
                writer("FleetPairs", "FleetNear"));
    }

    static String writer(String name, String input) {
        return node(name, "FileSender", input, "'filePath': '${OUT:-.}/" + name + "', ");
    }

    /** Lines of 200 objects that wander, jump, lose their fix and pause; each is delayed by up to that many seconds. */
    public static String wanderers(long seed, int seconds, double delay) {
        SplittableRandom random = new SplittableRandom(seed);
        double[] xs = random.doubles(200, 8, 8.05).toArray();
        double[] ys = random.doubles(200, 49, 49.03).toArray();
        List<Map.Entry<Double, String>> lines = new ArrayList<>();
        for (int second = 0; second < seconds; second++) {
            for (int object = 0; object < xs.length; object++) {
                if (random.nextInt(8) == 0) {
                    xs[object] += random.nextDouble(-5e-4, 5e-4);
                    ys[object] += random.nextDouble(-5e-4, 5e-4);
                    int luck = random.nextInt(30);
                    String position = luck == 0 ? "0,0" : (xs[object] + (luck == 1 ? 5 : 0)) + "," + ys[object];
                    String line = "v" + object + "," + position + "," + (1_700_000_000 + second) + "," + lines.size()
                            + ",f" + object % 5 + "\n";
                    lines.add(Map.entry(second + delay * random.nextDouble(), line));
                }
            }
        }
        return lines.stream()
                .sorted(Map.Entry.comparingByKey())
                .map(Map.Entry::getValue)
                .collect(Collectors.joining());
    }
}
