package io.tracklight.operators.tracks;

import static io.tracklight.operators.tracks.Fixes.TIMED;
import static io.tracklight.operators.tracks.Fixes.at;
import static io.tracklight.operators.tracks.Fixes.column;
import static io.tracklight.operators.tracks.Fixes.fix;
import static io.tracklight.operators.tracks.Fixes.metres;
import static io.tracklight.operators.tracks.Fixes.micros;
import static io.tracklight.operators.tracks.Fixes.number;
import static io.tracklight.testkit.Batches.row;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.tracklight.data.FeatureType;
import io.tracklight.data.Schema;
import io.tracklight.testkit.OperatorHarness;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import net.sf.geographiclib.Geodesic;
import net.sf.geographiclib.GeodesicData;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class SpeedMapperTest {
    private static final String ALL = "'headingFieldName':'heading','distanceFieldName':'way'";

    private static OperatorHarness speed(String keys) {
        return Fixes.run(new SpeedMapper(), "{" + keys + "}");
    }

    @Test
    void aDegreeOfTheEquatorInAnHourIs111KilometresAnHour() {
        OperatorHarness node = speed(ALL).processEach(fix("a", 179.5, 0, 0), fix("a", -179.5, 0, 3600));
        assertThat(node.rows().get(0).subList(4, 7)).containsOnlyNulls();
        assertThat(number(node.rows().get(1), 4)).isCloseTo(111.319491, within(1e-6));
        assertThat(number(node.rows().get(1), 5)).isCloseTo(90, within(1e-9));
        assertThat(number(node.rows().get(1), 6)).isCloseTo(111.319491, within(1e-6));
    }

    @Test
    void measuresOnTheGroundInAProjectedStream() {
        OperatorHarness node = Fixes.run(
                        new SpeedMapper(), "{'unit':'m/s'}", TIMED.withPosition(FeatureType.POINT, 3857))
                .process(fix("a", 0, 8399737.889818, 0), fix("a", 1000, 8399737.889818, 10));
        assertThat(number(node.rows().get(1), 4))
                .isCloseTo(metres(0, 60, Math.toDegrees(1000 / 6378137.0), 60) / 10, within(1e-4));
    }

    @Test
    void agreesWithAPlainReferenceOverTheLastFixes() {
        SplittableRandom random = new SplittableRandom(1);
        List<List<@Nullable Object>> rows = new ArrayList<>();
        for (int second = 0; second < 400; second++) {
            rows.add(fix("v" + random.nextInt(7), random.nextDouble(8, 11), random.nextDouble(50, 52), second));
        }
        OperatorHarness node = speed(ALL + ",'fixes':4,'unit':'knots','distanceUnit':'m'");
        List<List<@Nullable Object>> out = Fixes.feed(node, TIMED, rows, 40, 1).rows();
        Map<Object, List<Integer>> tracks = new HashMap<>();
        for (int i = 0; i < rows.size(); i++) {
            List<Integer> track =
                    tracks.computeIfAbsent(requireNonNull(rows.get(i).get(0)), id -> new ArrayList<>());
            track.add(i);
            List<Integer> last = track.subList(Math.max(0, track.size() - 4), track.size());
            double way = 0;
            for (int j = 1; j < last.size(); j++) {
                way += between(rows.get(last.get(j - 1)), rows.get(last.get(j))).s12;
            }
            if (last.size() > 1) {
                double heading = (between(rows.get(last.get(0)), rows.get(i)).azi1 + 360) % 360;
                assertThat(number(out.get(i), 4)).isCloseTo(way / (i - last.get(0)) * 3600 / 1852, within(1e-3));
                assertThat(number(out.get(i), 5)).isCloseTo(heading, within(1e-4));
                assertThat(number(out.get(i), 6)).isCloseTo(way, within(1e-3));
            }
        }
    }

    private static GeodesicData between(List<@Nullable Object> a, List<@Nullable Object> b) {
        return Geodesic.WGS84.Inverse(number(a, 2), number(a, 1), number(b, 2), number(b, 1));
    }

    @Test
    void noTimeGivesNoSpeedAndNoMoveNoHeading() {
        OperatorHarness node =
                speed(ALL).process(fix("a", 1, 1, 0), fix("a", 1, 1, 0), row("a", 2.0, 2.0, null), fix("a", 1, 1, 5));
        assertThat(column(node, 4)).containsExactly(null, null, null, 0.0);
        assertThat(column(node, 5)).containsOnlyNulls();
    }

    @Test
    void badRecordsAreRejectedAndChangeNothing() {
        OperatorHarness node = speed("")
                .process(
                        fix("a", 1, 1, 10),
                        fix("a", 2, 2, 5),
                        fix("a", 181, 91, 11),
                        fix(" ", 1, 1, 12),
                        row("a", null, null, at(13)),
                        fix("a", 1, 1, 20));
        assertThat(column(node, 4)).containsExactly(null, 0.0);
        assertThat(node.output().reasons())
                .containsExactly(
                        "late: older than the object's latest position",
                        "longitude out of range",
                        "empty feature ID",
                        "no position");
    }

    @Test
    void allowedLatenessPutsFixesBackInOrder() {
        Schema input = Fixes.allowing(Duration.ofSeconds(10));
        OperatorHarness node = Fixes.run(new SpeedMapper(), "{}", input);
        Fixes.feed(node, input, List.of(fix("a", 1, 1, 10), fix("a", 1, 1, 5), fix("a", 1, 1, 20)), 1, 1);
        assertThat(column(node, 3)).containsExactly(at(5), at(10), at(20));
        assertThat(column(node, 4)).containsExactly(null, 0.0, 0.0);
    }

    @Test
    void aSilentObjectIsForgottenWhetherOrNotTheWatermarkCameFirst() {
        OperatorHarness node = speed("'forgetAfter':'1m'")
                .process(fix("a", 1, 1, 0), fix("b", 1, 1, 0), fix("a", 1, 1, 60), fix("a", 1, 1, 121))
                .advance(micros(121));
        assertThat(node.state().entries()).hasSize(1);
        assertThat(column(node.process(fix("b", 1, 1, 122)), 4)).containsExactly(null, null, 0.0, null, null);
    }

    @Test
    void anotherNumberOfFixesStartsEachObjectAnew() {
        OperatorHarness node = speed("")
                .process(fix("a", 1, 1, 0))
                .restartAs(Fixes.plan(new SpeedMapper(), "{'fixes':3}", TIMED).plan())
                .process(fix("a", 2, 2, 1), fix("a", 2, 2, 2));
        assertThat(column(node, 4)).containsExactly(null, null, 0.0);
    }

    @Test
    void refusesAStreamThatItCannotServe() {
        assertThat(Fixes.plan(new SpeedMapper(), "{}", TIMED.project(new int[] {1, 2}))
                        .errors())
                .containsExactly("this node needs a feature ID, and the records that reach it have none");
        assertThat(Fixes.plan(new SpeedMapper(), "{}", TIMED.project(new int[] {0}))
                        .errors())
                .containsExactly("this node needs points, and the records that reach it have no position");
        assertThat(Fixes.plan(new SpeedMapper(), "{'speedFieldName':'X'}", TIMED)
                        .errors())
                .containsExactly("there is already a field called `X`");
    }
}
