package io.tracklight.operators.fence;

import static io.tracklight.operators.fence.Scene.DAY;
import static io.tracklight.testkit.Batches.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.tracklight.data.FeatureType;
import io.tracklight.data.Field;
import io.tracklight.data.FieldType;
import io.tracklight.data.Schema;
import io.tracklight.node.OperatorPlan;
import io.tracklight.operators.crs.Crs;
import io.tracklight.operators.crs.Ground;
import io.tracklight.testkit.OperatorHarness;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.sf.geographiclib.Geodesic;
import net.sf.geographiclib.GeodesicData;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.locationtech.jts.geom.Coordinate;

/** Random tracks under random options, against {@link SlowGeofence}, in random batches with a restart after each. */
class NoiseReferenceTest {
    private static final Schema INPUT =
            Scene.TIMED.append(List.of(new Field("within", FieldType.DOUBLE), new Field("customer", FieldType.TEXT)));
    private static final int OBJECTS = 12;

    @ParameterizedTest
    @CsvSource({"10, 50, 4326", "180, -17, 4326", "-70, 78, 4326", "10, 50, 3857"})
    void everyCombinationAgrees(double longitude, double latitude, int epsg, @TempDir Path folder) {
        Set<String> seen = new TreeSet<>();
        for (int seed = 0; seed < 10; seed++) {
            seen.addAll(
                    compare(new SplittableRandom(seed), seed == 0, new Coordinate(longitude, latitude), epsg, folder));
        }
        assertThat(seen).containsExactly("CROSS", "DWELL", "ENTER", "EXIT", "INSIDE", "OUTSIDE");
    }

    private static Set<String> compare(
            SplittableRandom random, boolean allOn, Coordinate centre, int epsg, Path folder) {
        BooleanSupplier on = () -> allOn || random.nextBoolean();
        SlowGeofence.Options options = new SlowGeofence.Options(
                on.getAsBoolean() ? 25 : 0,
                on.getAsBoolean(),
                on.getAsBoolean() ? 15 : 0,
                on.getAsBoolean() ? 40 : 0,
                on.getAsBoolean(),
                on.getAsBoolean() ? 45 : 0,
                on.getAsBoolean());
        NavigableMap<String, SlowGeofence.Zone> zones = new TreeMap<>();
        IntStream.range(0, 6).forEach(i -> zones.put("z" + i, zone(random, centre)));
        SlowGeofence slow = new SlowGeofence(options, zones);
        Schema input = INPUT.withPosition(FeatureType.POINT, epsg);
        OperatorPlan plan = plan(options, zones, input, folder);
        OperatorHarness tagger = new OperatorHarness(plan, input);
        Ground ground = Ground.of(Crs.ofEpsg(epsg));

        List<String> expected = new ArrayList<>();
        Coordinate[] places = new Coordinate[OBJECTS];
        int second = 0;
        for (int batch = 0; batch < 16; batch++) {
            List<?>[] rows = new List<?>[random.nextInt(1, 60)];
            for (int i = 0; i < rows.length; i++) {
                int object = random.nextInt(OBJECTS);
                boolean jumps = places[object] == null || random.nextInt(8) == 0;
                places[object] = jumps ? near(random, centre, 450) : near(random, places[object], 50);
                second += random.nextInt(3);
                double accuracy = random.nextInt(5) == 0 ? random.nextDouble(150) : random.nextDouble(10);
                String customer = "c" + (random.nextInt(30) == 0 ? 1 - object % 2 : object % 2);
                double[] xy = ground.fromDegrees(places[object].x, places[object].y);
                rows[i] = row("v" + object, xy[0], xy[1], DAY.plusSeconds(second), accuracy, customer);
                expected.addAll(slow.take("v" + object, places[object], second, accuracy, customer));
            }
            tagger.process(rows);
            if (random.nextBoolean()) {
                tagger.advance(TimeUnit.SECONDS.toMicros(DAY.getEpochSecond() + second));
            }
            if (batch % 5 == 4) {
                zones.remove("z" + random.nextInt(6));
                zones.put("z" + random.nextInt(6), zone(random, centre));
                tagger.restartAs(plan(options, zones, input, folder));
            }
        }

        assertThat(Scene.shown(plan, tagger, "id", "geoStatus", "geoFenceId", "stay"))
                .as("%s", options)
                .isEqualTo(expected);
        return new HashSet<>(Scene.shown(plan, tagger, "geoStatus"));
    }

    private static Coordinate near(SplittableRandom random, Coordinate from, double metres) {
        return step(from, random.nextDouble(360), random.nextDouble(metres));
    }

    private static Coordinate step(Coordinate from, double azimuth, double metres) {
        GeodesicData end = Geodesic.WGS84.Direct(from.y, from.x, azimuth, metres);
        return new Coordinate(end.lon2, end.lat2);
    }

    private static SlowGeofence.Zone zone(SplittableRandom random, Coordinate centre) {
        Coordinate middle = near(random, centre, 300);
        Coordinate[] ring = new Coordinate[13];
        for (int i = 0; i < 12; i++) {
            ring[i] = step(middle, 30 * i, random.nextDouble(60, 220));
        }
        ring[12] = ring[0];
        return new SlowGeofence.Zone(ring, "c" + random.nextInt(2));
    }

    private static OperatorPlan plan(
            SlowGeofence.Options options, Map<String, SlowGeofence.Zone> zones, Schema input, Path folder) {
        String fences = zones.entrySet().stream()
                .map(zone -> "{'id':'" + zone.getKey() + "','epsg':4326,'attributes':{'owner':'"
                        + zone.getValue().owner() + "'},'geometry':'"
                        + wkt(zone.getValue().ring()) + "'}")
                .collect(Collectors.joining(","));
        String keys = "'fences':[" + fences + "],'durationFieldName':'stay','exitBuffer':" + options.buffer()
                + ",'detectCrossing':" + options.crossing() + ",'confirmAfter':" + 1000 * options.confirm()
                + (options.accuracy() ? ",'accuracyFieldName':'within'" : "")
                + (options.dwell() > 0 ? ",'dwellAfter':" + 1000 * options.dwell() : "")
                + (options.forget() > 0 ? ",'forgetAfter':" + 1000 * options.forget() : "")
                + (options.pairing()
                        ? ",'fenceAttributes':[{'attribute':'owner'}],'fenceCondition':'[customer] == [fence.owner]'"
                        : "");
        return Scene.planKeys(new GeoTaggerMapper(), folder, keys, input).plan();
    }

    /** Longitudes run on past 180°, which leaves no edge with two readings. */
    private static String wkt(Coordinate[] ring) {
        return Arrays.stream(ring)
                .map(point -> (point.x < -179 ? point.x + 360 : point.x) + " " + point.y)
                .collect(Collectors.joining(",", "POLYGON((", "))"));
    }
}
