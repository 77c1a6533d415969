package io.tracklight.operators.tracks;

import static io.tracklight.operators.tracks.Fixes.TIMED;
import static io.tracklight.operators.tracks.Fixes.at;
import static io.tracklight.operators.tracks.Fixes.column;
import static io.tracklight.operators.tracks.Fixes.fix;
import static io.tracklight.operators.tracks.Fixes.metres;
import static io.tracklight.operators.tracks.Fixes.number;
import static io.tracklight.testkit.Batches.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.tracklight.data.Schema;
import io.tracklight.testkit.OperatorHarness;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import net.sf.geographiclib.Geodesic;
import net.sf.geographiclib.GeodesicData;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class ProximityMapperTest {
    private static OperatorHarness watch(String keys, List<List<@Nullable Object>> rows) {
        return Fixes.feed(Fixes.run(new ProximityMapper(), "{" + keys + "}"), TIMED, rows, 1, 1);
    }

    /** Each as second, ID, status and the other's ID. */
    private static List<String> events(OperatorHarness node) {
        return node.rows().stream()
                .map(row -> Fixes.second(row) + " " + row.get(0) + " " + row.get(4) + " " + row.get(5))
                .toList();
    }

    @Test
    void objectsMeetAcrossTheAntimeridianAndThePole() {
        OperatorHarness node = watch(
                "'distance':100",
                List.of(
                        fix("a", 179.9998, 0, 0),
                        fix("b", -179.9998, 0, 1),
                        fix("c", 0, 89.9998, 2),
                        fix("d", 180, 89.9998, 3)));
        assertThat(events(node)).containsExactly("1 b NEAR a", "3 d NEAR c");
        assertThat(number(node.rows().get(0), 6)).isCloseTo(metres(179.9998, 0, -179.9998, 0), within(1e-3));
    }

    @Test
    void anObjectThatJumpsAwayPartsAtOnceAndLeavesNoGhost() {
        OperatorHarness node = watch(
                "'distance':100",
                List.of(fix("a", 8, 49, 0), fix("b", 8, 49, 1), fix("a", -120, -30, 2), fix("c", 8, 49, 3)));
        assertThat(events(node)).containsExactly("1 b NEAR a", "2 a PART b", "3 c NEAR b");
    }

    @Test
    void anObjectThatFallsSilentPartsWithNoDistanceAndIsForgotten() {
        OperatorHarness node = watch(
                "'distance':100,'forgetAfter':'1m'",
                List.of(fix("a", 8, 49, 0), fix("b", 8, 49, 30), fix("b", 8, 49, 70)));
        assertThat(events(node)).containsExactly("30 b NEAR a", "60 a PART b");
        assertThat(node.rows().get(1).get(6)).isNull();
        assertThat(node.state().entries()).hasSize(1);
    }

    @Test
    void aConvoyThatReportsTogetherDoesNotFlap() {
        List<List<@Nullable Object>> rows = new ArrayList<>();
        for (int second = 0; second < 5; second++) {
            rows.addAll(List.of(fix("b", second, 0, second), fix("a", second, 0.0001, second)));
        }
        assertThat(events(watch("'distance':100", rows))).containsExactly("0 a NEAR b");
    }

    @Test
    void onlyObjectsOfOneGroupMeet() {
        OperatorHarness node = watch(
                "'distance':100,'keyFieldNames':['y']",
                List.of(fix("a", 8, 0, 0), fix("b", 8, 0.0001, 1), fix("c", 8.0001, 0, 2)));
        assertThat(events(node)).containsExactly("2 c NEAR a");
    }

    @Test
    void lateRecordsAreRejectedOnlyIfTheyAreOfNoUse() {
        OperatorHarness node = watch(
                "'distance':100",
                List.of(fix("a", 8, 49, 1000), fix("b", 8, 49, 0), fix("c", 8, 49, 990), fix("a", 9, 49, 995)));
        assertThat(events(node)).containsExactly("1000 a NEAR c");
        assertThat(node.output().reasons())
                .containsExactly(
                        "late: more than `forgetAfter` behind the stream",
                        "late: older than the object's latest position");
    }

    @Test
    void withoutEventTimeEachRecordCountsInItsTurn() {
        OperatorHarness node = Fixes.run(new ProximityMapper(), "{'distance':100}", TIMED.project(new int[] {0, 1, 2}))
                .process(row("a", 8.0, 49.0), row("b", 8.0, 49.0), row("a", 9.0, 49.0))
                .finish();
        assertThat(column(node, 3)).containsExactly("NEAR", "PART");
    }

    @Test
    void agreesWithAPlainReferenceHoweverRecordsAreDelayedAndBatched() {
        List<List<@Nullable Object>> rows = crowd(new SplittableRandom(1));
        List<String> expected = reference(rows);
        assertThat(expected).hasSizeGreaterThan(200);
        Schema input = Fixes.allowing(Duration.ofSeconds(10));
        Set<List<String>> eventIds = new HashSet<>();
        for (int largest : new int[] {5, 60, 5000}) {
            OperatorHarness node =
                    Fixes.run(new ProximityMapper(), "{'distance':300,'partDistance':400,'forgetAfter':'8s'}", input);
            Fixes.feed(node, input, Fixes.delayed(rows, 10, 1), largest, 1);
            assertThat(events(node)).containsExactlyInAnyOrderElementsOf(expected);
            assertThat(node.output().eventIds()).doesNotHaveDuplicates();
            eventIds.add(node.output().eventIds());
        }
        assertThat(eventIds).hasSize(1);
    }

    /** Objects that hop about at the pole, the antimeridian and the earth's axes, and now and then between those. */
    private static List<List<@Nullable Object>> crowd(SplittableRandom random) {
        double[][] places = {{0, 90}, {180, 0}, {90, 45}};
        int[] homes = random.ints(24, 0, places.length).toArray();
        List<List<@Nullable Object>> rows = new ArrayList<>();
        for (int second = 0; second < 120; second++) {
            for (int object = 0; object < homes.length; object++) {
                if (random.nextInt(4) == 0) {
                    homes[object] = random.nextInt(10) == 0 ? random.nextInt(places.length) : homes[object];
                    double[] home = places[homes[object]];
                    GeodesicData at =
                            Geodesic.WGS84.Direct(home[1], home[0], random.nextDouble(360), random.nextDouble(700));
                    rows.add(fix("v" + object, at.lon2, at.lat2, second));
                }
            }
        }
        return rows;
    }

    /** Looks at every pair in every second. */
    private static List<String> reference(List<List<@Nullable Object>> rows) {
        List<String> events = new ArrayList<>();
        Map<String, List<@Nullable Object>> latest = new TreeMap<>();
        Set<String> near = new HashSet<>();
        for (int second = 0; second < 120; second++) {
            long now = second;
            latest.forEach((a, rowA) -> latest.forEach((b, rowB) -> {
                long first = Math.min(Fixes.second(rowA), Fixes.second(rowB));
                if (first + 8 < now && near.remove(a + " " + b)) {
                    events.add((first + 8) + " " + (Fixes.second(rowA) == first ? a + " PART " + b : b + " PART " + a));
                }
            }));
            latest.values().removeIf(row -> Fixes.second(row) + 8 < now);
            rows.stream()
                    .filter(row -> Fixes.second(row) == now)
                    .forEach(row -> latest.put(String.valueOf(row.get(0)), row));
            latest.forEach((a, rowA) -> latest.forEach((b, rowB) -> {
                if (a.compareTo(b) < 0) {
                    double metres = metres(number(rowA, 1), number(rowA, 2), number(rowB, 1), number(rowB, 2));
                    boolean met = metres <= 300 && near.add(a + " " + b);
                    if (met || (metres > 400 && near.remove(a + " " + b))) {
                        String status = met ? " NEAR " : " PART ";
                        events.add(now + " " + (Fixes.second(rowA) == now ? a + status + b : b + status + a));
                    }
                }
            }));
        }
        return events;
    }
}
