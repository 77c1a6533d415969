package io.tracklight.operators.fence;

import io.tracklight.data.FeatureType;
import io.tracklight.data.Field;
import io.tracklight.data.FieldType;
import io.tracklight.data.Role;
import io.tracklight.data.Schema;
import io.tracklight.node.OperatorPlan;
import io.tracklight.node.OperatorType;
import io.tracklight.testkit.Batches;
import io.tracklight.testkit.OperatorHarness;
import io.tracklight.testkit.Planned;
import io.tracklight.testkit.Planning;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Writes a fence file, and plans geofence nodes on it. JSON here takes single quotes. */
final class Scene {
    static final Schema POINTS = Schema.of(
                    new Field("id", FieldType.TEXT), new Field("x", FieldType.DOUBLE), new Field("y", FieldType.DOUBLE))
            .withRole(Role.ID, 0)
            .withRole(Role.X, 1)
            .withRole(Role.Y, 2)
            .withPosition(FeatureType.POINT, 4326);
    static final Schema TIMED =
            POINTS.append(List.of(new Field("time", FieldType.DATETIME))).withRole(Role.TIME, 3);

    static final Instant DAY = Instant.parse("2027-01-01T00:00:00Z");
    static final String A = box("A", 10, 11, 50, 51);
    static final String B = box("B", 11, 12, 50, 51);
    static final List<@Nullable Object> IN = at(10.5);
    static final List<@Nullable Object> OUT = at(9.5);

    private final Path folder;
    private final List<String> features;
    private Schema input = POINTS;
    private String fenceId = "code";
    private String nodeKeys = "";

    Scene(Path folder, String... features) {
        this.folder = folder;
        this.features = List.of(features);
    }

    /** The object {@code v1} at that longitude and latitude 50.5. */
    static List<@Nullable Object> at(double x) {
        return at(x, 50.5);
    }

    static List<@Nullable Object> at(double x, double y) {
        return Batches.row("v1", x, y);
    }

    /** A fence with that code, which is named {@code Zone} and the code. */
    static String fence(String code, String rings) {
        return "{'type':'Feature','properties':{'code':'" + code + "','name':'Zone " + code
                + "'},'geometry':{'type':'Polygon','coordinates':[" + rings + "]}}";
    }

    static String box(String code, double west, double east, double south, double north) {
        return fence(code, ring(west, east, south, north));
    }

    static String ring(double west, double east, double south, double north) {
        return String.format(
                Locale.ROOT, "[[%1$s,%3$s],[%2$s,%3$s],[%2$s,%4$s],[%1$s,%4$s],[%1$s,%3$s]]", west, east, south, north);
    }

    /** Each record as its status and fence ID, such as {@code ENTER A}, where the default fields are written. */
    static List<String> events(OperatorHarness harness) {
        return harness.rows().stream()
                .map(row -> {
                    Object fence = row.get(row.size() - 2);
                    return row.get(row.size() - 3) + (fence == null ? "" : " " + fence);
                })
                .toList();
    }

    /** The object {@code v1} at that longitude, that many seconds into the day, as a row of {@link #TIMED}. */
    static List<@Nullable Object> timed(double x, int seconds) {
        return Batches.row("v1", x, 50.5, DAY.plusSeconds(seconds));
    }

    /** The values of those fields in each record, joined by spaces. */
    static List<String> shown(OperatorPlan plan, OperatorHarness harness, String... fields) {
        return harness.rows().stream()
                .map(row -> Arrays.stream(fields)
                        .map(field -> row.get(plan.output().visibleNames().indexOf(field)))
                        .filter(Objects::nonNull)
                        .map(String::valueOf)
                        .collect(Collectors.joining(" ")))
                .toList();
    }

    /** Plans a node from those keys alone, with an input called {@code Edits} that has those fields. */
    static Planned<OperatorPlan> planKeys(OperatorType type, Path folder, String keys, Schema input, Schema edits) {
        return Planning.in(folder).withBroadcast("Edits", edits).operator(type, json("{" + keys + "}"), input);
    }

    static Planned<OperatorPlan> planKeys(OperatorType type, Path folder, String keys, Schema input) {
        return planKeys(type, folder, keys, input, POINTS);
    }

    Scene input(Schema schema) {
        input = schema;
        return this;
    }

    Scene byRecordNumber() {
        fenceId = "SmID";
        return this;
    }

    Scene with(String keys) {
        nodeKeys = "," + keys;
        return this;
    }

    Planned<OperatorPlan> plan(OperatorType type) {
        try {
            Files.writeString(
                    folder.resolve("fences.geojson"),
                    json("{'type':'FeatureCollection','features':[" + String.join(",", features) + "]}"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        String keys = "{'connection':{'type':'geojson','info':[{'server':'fences.geojson'}]},'fenceID':'" + fenceId
                + "','fenceName':'name'" + nodeKeys + "}";
        return Planning.in(folder).operator(type, json(keys), input);
    }

    Planned<OperatorPlan> planTagger() {
        return plan(new GeoTaggerMapper());
    }

    OperatorHarness tagger() {
        return new OperatorHarness(planTagger().plan(), input);
    }

    OperatorHarness filter() {
        return new OperatorHarness(plan(new GeoFilter()).plan(), input);
    }

    private static String json(String text) {
        return text.replace('\'', '"');
    }
}
