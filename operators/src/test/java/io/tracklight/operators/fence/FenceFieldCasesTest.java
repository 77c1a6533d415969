package io.tracklight.operators.fence;

import static io.tracklight.operators.fence.Scene.A;
import static io.tracklight.operators.fence.Scene.B;
import static io.tracklight.operators.fence.Scene.IN;
import static io.tracklight.operators.fence.Scene.OUT;
import static io.tracklight.operators.fence.Scene.POINTS;
import static io.tracklight.operators.fence.Scene.at;
import static io.tracklight.operators.fence.Scene.box;
import static io.tracklight.operators.fence.Scene.events;
import static io.tracklight.operators.fence.Scene.fence;
import static io.tracklight.operators.fence.Scene.ring;
import static io.tracklight.testkit.Batches.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.tracklight.data.Field;
import io.tracklight.data.FieldType;
import io.tracklight.data.Schema;
import io.tracklight.testkit.OperatorHarness;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Failures that users of other geofencing systems have reported. */
class FenceFieldCasesTest {
    private final Path folder;

    FenceFieldCasesTest(@TempDir Path folder) {
        this.folder = folder;
    }

    private static final String STRAIT = fence("strait", "[[179,-1],[-179,-1],[-179,1],[179,1],[179,-1]]");

    @Test
    void aRestartGivesNoSecondEnter() {
        Scene scene = new Scene(folder, A);
        assertThat(events(scene.tagger()
                        .process(IN)
                        .restartAs(scene.planTagger().plan())
                        .processEach(IN, OUT)))
                .containsExactly("ENTER A", "INSIDE A", "EXIT A");
    }

    @Test
    void thereIsNoCapOnTheNumberOfObjects() {
        OperatorHarness tagger = new Scene(folder, A).tagger();
        for (double x : new double[] {10.5, 10.5, 9.5}) {
            tagger.process(IntStream.range(0, 5000)
                    .mapToObj(i -> row("v" + i, x, 50.5))
                    .toArray(List<?>[]::new));
        }
        List<String> expected = new ArrayList<>();
        for (String event : List.of("ENTER A", "INSIDE A", "EXIT A")) {
            expected.addAll(Collections.nCopies(5000, event));
        }
        assertThat(events(tagger)).isEqualTo(expected);
    }

    @Test
    void everyCrossingOfTheEdgeCounts() {
        assertThat(run(new Scene(folder, A), at(10.9999), at(11.0001), at(10.9999), at(11.0001), at(11.001)))
                .containsExactly("ENTER A", "EXIT A", "ENTER A", "EXIT A", "OUTSIDE");
    }

    @Test
    void exitIsWrittenBeforeEnter() {
        assertThat(run(new Scene(folder, A, B), at(11.5), at(10.5))).containsExactly("ENTER B", "EXIT B", "ENTER A");
    }

    @Test
    void aLatePositionIsADeadLetterOnlyWhereTheStreamHasEventTime() {
        List<?>[] fixes = {fix(10.5, "10:00"), fix(9.5, "10:10"), fix(10.5, "10:05"), fix(9.5, "10:11")};
        OperatorHarness timed = new Scene(folder, A).input(Scene.TIMED).tagger().processEach(fixes);
        assertThat(events(timed)).containsExactly("ENTER A", "EXIT A", "OUTSIDE");
        assertThat(timed.output().rejected()).singleElement().satisfies(letter -> {
            assertThat(letter.place()).isEqualTo("test line 3");
            assertThat(letter.reason()).startsWith("late");
        });

        Schema untimed = POINTS.append(List.of(new Field("time", FieldType.DATETIME)));
        assertThat(run(new Scene(folder, A).input(untimed), fixes))
                .containsExactly("ENTER A", "EXIT A", "ENTER A", "EXIT A");
    }

    @Test
    void aTimeInTheFarFutureDoesNotFreezeTheObject() {
        OperatorHarness tagger = new Scene(folder, A).input(Scene.TIMED).tagger();
        tagger.processEach(
                fix(10.5, "10:00"), row("v1", 10.5, 50.5, Instant.parse("2099-01-01T00:00:00Z")), fix(9.5, "10:01"));
        assertThat(events(tagger)).containsExactly("ENTER A", "EXIT A");
        assertThat(tagger.output().rejected().get(0).detail()).contains("2099", "timeZone");
    }

    @Test
    void anEdgeOverTheAntimeridianNeedsSaying() {
        assertThat(new Scene(folder, STRAIT).planTagger().error().message()).contains("strait");
        List<?>[] track = {at(179.5, 0.5), at(-179.5, 0.5), at(0, 0.5)};
        assertThat(run(new Scene(folder, STRAIT).with("'antimeridian':'short'"), track))
                .containsExactly("ENTER strait", "INSIDE strait", "EXIT strait");
        assertThat(run(new Scene(folder, STRAIT).with("'antimeridian':'planar'"), track))
                .containsExactly("OUTSIDE", "OUTSIDE", "ENTER strait");
    }

    @Test
    void aPolarCapHoldsThePole() {
        assertThat(run(new Scene(folder, box("cap", -180, 180, 80, 90)), at(45, 85), at(0, 90), at(45, 79)))
                .containsExactly("ENTER cap", "INSIDE cap", "EXIT cap");
        Scene around = new Scene(folder, fence("around", "[[0,80],[120,81],[-120,80],[0,80]]"));
        assertThat(around.planTagger().error().message()).contains("around");
    }

    @Test
    void aHoleIsOutsideAndItsRimIsInside() {
        Scene scene = new Scene(folder, fence("A", ring(10, 11, 50, 51) + "," + ring(10.4, 10.6, 50.4, 50.6)));
        assertThat(run(scene, at(10.2), at(10.5), at(10.4))).containsExactly("ENTER A", "EXIT A", "ENTER A");
    }

    @Test
    void bothLobesOfABowTieSurviveItsRepair() {
        Scene scene = new Scene(folder, fence("tie", "[[10,50],[12,52],[12,50],[10,52],[10,50]]"));
        assertThat(run(scene, at(10.2, 51), at(11.8, 51), at(11, 50.2)))
                .containsExactly("ENTER tie", "INSIDE tie", "EXIT tie");
        assertThat(scene.planTagger().warnings()).singleElement().asString().contains("tie");
    }

    @Test
    void axesAreNeverSwappedByGuesswork() {
        OperatorHarness tagger = new Scene(folder, A).tagger().processEach(at(50.5, 10.5), at(35.5, 139.5));
        assertThat(events(tagger)).containsExactly("OUTSIDE");
        assertThat(tagger.output().reasons()).containsExactly("latitude out of range");
        assertThat(tagger.output().rejected().get(0).detail()).contains("139.5", "swapped");
    }

    @Test
    void theNoPositionValueOfAisIsADeadLetterAndZeroZeroIsAPosition() {
        OperatorHarness tagger = new Scene(folder, A).tagger().processEach(IN, at(181, 91), IN, at(0, 0), IN);
        assertThat(events(tagger)).containsExactly("ENTER A", "INSIDE A", "EXIT A", "ENTER A");
        assertThat(tagger.output().reasons()).containsExactly("longitude out of range");
    }

    @Test
    void idsKeepAllSixtyFourBits() {
        OperatorHarness tagger = new Scene(folder, A)
                .input(POINTS.withField(0, new Field("id", FieldType.INT64)))
                .tagger();
        tagger.processEach(row(9007199254740993L, 10.5, 50.5), row(9007199254740992L, 9.5, 50.5));
        assertThat(events(tagger)).containsExactly("ENTER A", "OUTSIDE");
        assertThat(tagger.rows()).extracting(row -> row.get(0)).containsExactly(9007199254740993L, 9007199254740992L);
    }

    private static List<String> run(Scene scene, List<?>... rows) {
        return events(scene.tagger().processEach(rows));
    }

    private static List<@Nullable Object> fix(double x, String time) {
        return row("v1", x, 50.5, Instant.parse("2027-01-01T" + time + ":00Z"));
    }
}
