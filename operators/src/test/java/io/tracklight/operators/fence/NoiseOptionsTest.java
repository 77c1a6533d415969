package io.tracklight.operators.fence;

import static io.tracklight.operators.fence.Scene.A;
import static io.tracklight.operators.fence.Scene.B;
import static io.tracklight.operators.fence.Scene.DAY;
import static io.tracklight.operators.fence.Scene.POINTS;
import static io.tracklight.operators.fence.Scene.TIMED;
import static io.tracklight.operators.fence.Scene.at;
import static io.tracklight.operators.fence.Scene.box;
import static io.tracklight.operators.fence.Scene.events;
import static io.tracklight.operators.fence.Scene.fence;
import static io.tracklight.operators.fence.Scene.shown;
import static io.tracklight.operators.fence.Scene.timed;
import static io.tracklight.testkit.Batches.row;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import io.tracklight.data.FeatureType;
import io.tracklight.data.Field;
import io.tracklight.data.FieldType;
import io.tracklight.data.Schema;
import io.tracklight.node.OperatorPlan;
import io.tracklight.operators.crs.Crs;
import io.tracklight.operators.crs.Ground;
import io.tracklight.testkit.OperatorHarness;
import io.tracklight.time.EventTimes;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import net.sf.geographiclib.Geodesic;
import net.sf.geographiclib.GeodesicData;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NoiseOptionsTest {
    private static final Schema WITH_ACCURACY = POINTS.append(List.of(new Field("within", FieldType.DOUBLE)));

    private final Path folder;

    NoiseOptionsTest(@TempDir Path folder) {
        this.folder = folder;
    }

    private Scene scene(String keys) {
        return new Scene(folder, A).input(TIMED).with(keys);
    }

    private static List<String> run(Scene scene, List<String> fields, List<?>... rows) {
        return shown(scene.planTagger().plan(), scene.tagger().processEach(rows), fields.toArray(String[]::new));
    }

    @Test
    void anExitBufferStopsFlappingAtTheEdge() {
        assertThat(run(
                        new Scene(folder, A).with("'exitBuffer':20,'reasonFieldName':'why'"),
                        List.of("geoStatus", "geoWithin", "why"),
                        at(10.9999),
                        at(11.0001),
                        at(10.9999),
                        at(11.0001),
                        at(11.001)))
                .containsExactly(
                        "ENTER true first seen inside the fence",
                        "INSIDE true outside the fence, but by less than 20 m",
                        "INSIDE true still inside the fence",
                        "INSIDE true outside the fence, but by less than 20 m",
                        "EXIT false moved 20 m or more out of the fence");
    }

    @ParameterizedTest
    @ValueSource(ints = {4326, 3857})
    void theBufferIsInMetresOnTheGround(int epsg) {
        for (double buffer : new double[] {20, 5_000, 100_000}) {
            OperatorHarness tagger = new Scene(folder, A)
                    .input(POINTS.withPosition(FeatureType.POINT, epsg))
                    .with("'exitBuffer':" + buffer)
                    .tagger();
            for (double metres : new double[] {-100, buffer - 0.05, buffer + 0.05}) {
                GeodesicData place = Geodesic.WGS84.Direct(51, 11, 45, metres);
                double[] xy = Ground.of(Crs.ofEpsg(epsg)).fromDegrees(place.lon2, place.lat2);
                tagger.process(at(xy[0], xy[1]));
            }
            assertThat(events(tagger)).as("%s m", buffer).containsExactly("ENTER A", "INSIDE A", "EXIT A");
        }
    }

    @Test
    void drivingPastIsNoVisit() {
        assertThat(run(
                        scene("'dwellAfter':'60s','durationFieldName':'stay'"),
                        List.of("id", "geoStatus", "stay"),
                        row("a", 10.5, 50.5, DAY),
                        row("b", 10.5, 50.5, DAY),
                        row("a", 9.5, 50.5, DAY.plusSeconds(10)),
                        row("b", 10.5, 50.5, DAY.plusSeconds(30)),
                        row("b", 10.5, 50.5, DAY.plusSeconds(70)),
                        row("b", 10.5, 50.5, DAY.plusSeconds(90))))
                .containsExactly(
                        "a ENTER 0.0",
                        "b ENTER 0.0",
                        "a EXIT 10.0",
                        "b INSIDE 30.0",
                        "b INSIDE 70.0",
                        "b DWELL 70.0",
                        "b INSIDE 90.0");
    }

    @Test
    void aPoorFixCausesNoExit() {
        List<?>[] fixes = {row("v1", 10.999, 50.5, 5), row("v1", 11.001, 50.5, 200), row("v1", 10.999, 50.5, 5)};
        Scene scene = new Scene(folder, A).input(WITH_ACCURACY);

        assertThat(events(scene.tagger().processEach(fixes))).containsExactly("ENTER A", "EXIT A", "ENTER A");
        assertThat(events(scene.with("'accuracyFieldName':'within'").tagger().processEach(fixes)))
                .containsExactly("ENTER A", "INSIDE A", "INSIDE A");
    }

    @Test
    void aPoorFixCausesNoEntryAndAnUnknownAccuracyIsExact() {
        OperatorHarness tagger = new Scene(folder, A)
                .input(WITH_ACCURACY)
                .with("'accuracyFieldName':'within'")
                .tagger();

        tagger.processEach(row("v1", 10.999, 50.5, 200), row("v1", 10.999, 50.5, null), row("v1", 11.0001, 50.5, -1));

        assertThat(events(tagger)).containsExactly("OUTSIDE", "ENTER A", "EXIT A");
    }

    @Test
    void aFenceBetweenTwoFixesIsCrossed() {
        assertThat(events(new Scene(folder, A).tagger().processEach(at(9.5), at(11.5))))
                .containsExactly("OUTSIDE", "OUTSIDE");
        assertThat(events(new Scene(folder, A)
                        .with("'detectCrossing':true")
                        .tagger()
                        .processEach(at(9.5), at(11.5))))
                .containsExactly("OUTSIDE", "CROSS A", "OUTSIDE");
    }

    @Test
    void crossingsComeBetweenExitsAndEntries() {
        Scene scene = new Scene(folder, A, B, box("C", 12.2, 13, 50, 51)).with("'detectCrossing':true");

        assertThat(events(scene.tagger().processEach(at(12.5), at(10.5))))
                .containsExactly("ENTER C", "EXIT C", "CROSS B", "ENTER A");
    }

    @Test
    void aPathTakesTheShortWayAcrossTheAntimeridian() {
        Scene scene = new Scene(
                        folder,
                        fence("strait", "[[179,-1],[-179,-1],[-179,1],[179,1],[179,-1]]"),
                        box("greenwich", -1, 1, -1, 1))
                .with("'antimeridian':'short','detectCrossing':true,'statuses':['CROSS']");

        assertThat(events(scene.tagger().processEach(at(178, 0), at(-178, 0), at(178, 0))))
                .containsExactly("CROSS strait", "CROSS strait");
    }

    @Test
    void aChangeMustLastAndTheStayRunsFromFirstFixInToFirstFixOut() {
        assertThat(run(
                        scene("'confirmAfter':'30s','durationFieldName':'stay'"),
                        List.of("geoStatus", "stay"),
                        timed(10.5, 0),
                        timed(9.5, 10),
                        timed(10.5, 20),
                        timed(10.5, 50),
                        timed(9.5, 60),
                        timed(10.5, 70),
                        timed(9.5, 80),
                        timed(9.5, 109),
                        timed(9.5, 110)))
                .containsExactly(
                        "OUTSIDE",
                        "OUTSIDE",
                        "OUTSIDE",
                        "ENTER 30.0",
                        "INSIDE 40.0",
                        "INSIDE 50.0",
                        "INSIDE 60.0",
                        "INSIDE 89.0",
                        "EXIT 60.0");
    }

    @Test
    void aSilentObjectIsForgottenWhetherOrNotASweepComesFirst() {
        long anHourOn = EventTimes.micros(Duration.between(Instant.EPOCH, DAY.plusSeconds(3600)));
        OperatorHarness swept = scene("'forgetAfter':'1h'").tagger().process(timed(10.5, 0));
        OperatorHarness unswept = scene("'forgetAfter':'1h'").tagger().process(timed(10.5, 0));

        assertThat(swept.advance(anHourOn - 1).state().entries()).hasSize(1);
        assertThat(swept.advance(anHourOn).state().entries()).isEmpty();

        for (OperatorHarness tagger : List.of(swept, unswept)) {
            assertThat(events(tagger.processEach(timed(10.5, 3600), timed(10.5, 7199))))
                    .containsExactly("ENTER A", "ENTER A", "INSIDE A");
        }
    }

    @Test
    void optionsCanBeTurnedOnAndOffBetweenRuns() {
        Scene plain = new Scene(folder, A).input(TIMED);
        OperatorPlan noisy = scene(
                        "'exitBuffer':20,'confirmAfter':'30s','dwellAfter':'60s','detectCrossing':true,'forgetAfter':'1h'")
                .planTagger()
                .plan();

        OperatorHarness tagger = plain.tagger()
                .process(timed(10.5, 0))
                .restartAs(noisy)
                .processEach(timed(10.5, 10), timed(10.5, 70), timed(9.5, 80))
                .restartAs(plain.planTagger().plan())
                .process(timed(9.5, 81))
                .restartAs(noisy)
                .process(timed(10.5, 90))
                .restartAs(plain.planTagger().plan())
                .process(timed(10.5, 91));

        assertThat(events(tagger))
                .containsExactly(
                        "ENTER A", "INSIDE A", "INSIDE A", "DWELL A", "INSIDE A", "EXIT A", "OUTSIDE", "ENTER A");
    }

    @Test
    void theStatusFieldHasTheNewWordsOnlyWhereTheyCanOccur() {
        assertThat(words(scene("'dwellAfter':'1m','detectCrossing':true,'statusValues':{'DWELL':'parked'}")))
                .containsExactly("CROSS", "ENTER", "EXIT", "INSIDE", "OUTSIDE", "parked");
        assertThat(words(scene("'statuses':['ENTER','DWELL']"))).containsExactly("ENTER");
        assertThat(scene("'statuses':['ENTER','DWELL']").planTagger().warnings())
                .containsExactly("`DWELL` is among the `statuses`, but cannot occur");
    }

    private static List<String> words(Scene scene) {
        Schema output = scene.planTagger().plan().output();
        return requireNonNull(output.field(output.indexOf("geoStatus")).vocabulary())
                .words();
    }

    @Test
    void mistakesAreNamed() {
        assertThat(scene("'exitBuffer':-1").planTagger().errors()).containsExactly("`exitBuffer` is negative");
        assertThat(scene("'dwellAfter':0").planTagger().errors()).containsExactly("`dwellAfter` must be more than 0");
        assertThat(scene("'accuracyFieldName':'id'").planTagger().errors())
                .containsExactly("`id` is TEXT, not a number of metres");
        assertThat(new Scene(folder, A).with("'confirmAfter':'5s'").planTagger().warnings())
                .singleElement()
                .asString()
                .contains("no event time");
    }
}
