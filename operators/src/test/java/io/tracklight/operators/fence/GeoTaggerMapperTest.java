package io.tracklight.operators.fence;

import static io.tracklight.operators.fence.Scene.A;
import static io.tracklight.operators.fence.Scene.B;
import static io.tracklight.operators.fence.Scene.IN;
import static io.tracklight.operators.fence.Scene.OUT;
import static io.tracklight.operators.fence.Scene.POINTS;
import static io.tracklight.operators.fence.Scene.at;
import static io.tracklight.operators.fence.Scene.box;
import static io.tracklight.operators.fence.Scene.events;
import static io.tracklight.testkit.Batches.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.tracklight.data.FeatureType;
import io.tracklight.data.Field;
import io.tracklight.data.FieldType;
import io.tracklight.data.Role;
import io.tracklight.data.Schema;
import io.tracklight.node.OperatorPlan;
import io.tracklight.testkit.Batches;
import io.tracklight.testkit.OperatorHarness;
import io.tracklight.testkit.Planned;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.locationtech.jts.io.ParseException;
import org.locationtech.jts.io.WKTReader;

class GeoTaggerMapperTest {
    private final Path folder;

    GeoTaggerMapperTest(@TempDir Path folder) {
        this.folder = folder;
    }

    @Test
    void appendsWithinStatusFenceIdAndName() {
        Scene scene = new Scene(folder, A, B);
        assertThat(scene.planTagger().plan().output().visibleNames())
                .containsExactly("id", "x", "y", "geoWithin", "geoStatus", "geoFenceId", "geoFenceName");
        assertThat(scene.tagger().process(OUT, IN, at(11.5), OUT).rows())
                .containsExactly(
                        row("v1", 9.5, 50.5, false, "OUTSIDE", null, null),
                        row("v1", 10.5, 50.5, true, "ENTER", "A", "Zone A"),
                        row("v1", 11.5, 50.5, true, "EXIT", "A", "Zone A"),
                        row("v1", 11.5, 50.5, true, "ENTER", "B", "Zone B"),
                        row("v1", 9.5, 50.5, false, "EXIT", "B", "Zone B"));
    }

    @Test
    void ordersEachGroupByFenceIdAsText() {
        Scene scene = new Scene(folder, box("9", 10, 11, 50, 51), box("10", 10, 11, 50, 51), box("2", 10, 12, 50, 51));
        assertThat(events(scene.tagger().process(IN, at(11.5))))
                .containsExactly("ENTER 10", "ENTER 2", "ENTER 9", "EXIT 10", "EXIT 9", "INSIDE 2");
    }

    @Test
    void fieldsCanBeRenamedOrLeftOut() {
        Scene scene = new Scene(folder, A).with("'statusFieldName':'s','fenceIdFieldName':'','withinFieldName':''");
        assertThat(scene.planTagger().plan().output().visibleNames()).endsWith("y", "s", "geoFenceName");
        assertThat(scene.tagger().process(IN).rows()).containsExactly(row("v1", 10.5, 50.5, "ENTER", "Zone A"));
    }

    @Test
    void statusesLimitWhatIsWrittenAndStatusValuesRenameIt() {
        Scene scene = new Scene(folder, A).with("'statuses':['ENTER','exit'],'statusValues':{'enter':'进入'}");
        assertThat(events(scene.tagger().processEach(OUT, IN, IN, OUT, OUT))).containsExactly("进入 A", "EXIT A");
        Field.Vocabulary words = Objects.requireNonNull(
                scene.planTagger().plan().output().field(4).vocabulary());
        assertThat(words.words()).containsExactly("EXIT", "进入");
        assertThat(words.hint()).contains("statusValues");
    }

    @Test
    void firstSightingInsideSparesOnlyTheFirstPosition() {
        OperatorHarness tagger =
                new Scene(folder, A).with("'firstSighting':'INSIDE'").tagger();
        tagger.process(row("v1", null, null), IN, OUT, IN, row("v2", 9.5, 50.5)).process(row("v2", 10.5, 50.5));
        assertThat(events(tagger)).containsExactly("INSIDE A", "EXIT A", "ENTER A", "OUTSIDE", "ENTER A");
    }

    @Test
    void everyRecordHasItsOwnEventIdWhateverOtherFencesThereAre() {
        OperatorHarness tagger =
                new Scene(folder, A, B).with("'eventIdFieldName':'event'").tagger();
        List<String> ids = tagger.process(at(11), at(11.5), OUT, OUT).output().eventIds();
        assertThat(ids).hasSize(6).doesNotHaveDuplicates();
        assertThat(tagger.rows()).extracting(row -> row.get(7)).isEqualTo(ids);

        OperatorHarness renumbered = new Scene(folder, box("0", 0, 1, 0, 1), B, A).tagger();
        assertThat(renumbered.processEach(at(11), at(11.5), OUT, OUT).output().eventIds())
                .isEqualTo(ids);
    }

    @Test
    void recordsWithNoIdOrPositionAreRejectedAndChangeNothing() {
        OperatorHarness tagger = new Scene(folder, A).tagger();
        tagger.process(IN, row(null, 9.5, 50.5), row("", 9.5, 50.5), row(" ", 9.5, 50.5), row("v1", null, 50.5))
                .process(row("v2", 10.5, null), IN);
        assertThat(events(tagger)).containsExactly("ENTER A", "INSIDE A");
        assertThat(tagger.output().reasons())
                .containsExactly("no feature ID", "empty feature ID", "empty feature ID", "no position", "no position");
        assertThat(tagger.state().entries()).hasSize(1);
    }

    @Test
    void aRecordWithNoTimeOrTheSameTimeCountsWhereItArrives() {
        Instant time = Instant.parse("1969-12-31T10:00:00Z");
        OperatorHarness tagger = new Scene(folder, A).input(Scene.TIMED).tagger();
        tagger.processEach(
                row("v1", 10.5, 50.5, time),
                row("v1", 9.5, 50.5, null),
                row("v1", 10.5, 50.5, time),
                row("v1", 9.5, 50.5, time.minusMillis(1)));
        assertThat(events(tagger)).containsExactly("ENTER A", "EXIT A", "ENTER A");
        assertThat(tagger.output().rejected()).hasSize(1);
    }

    @Test
    void aTimeMayBeAheadByMaxAheadAndNoMore() {
        Instant limit = Batches.INTAKE.plusSeconds(600);
        OperatorHarness tagger = new Scene(folder, A).input(Scene.TIMED).tagger();
        tagger.process(row("v1", 9.5, 50.5, limit.plusMillis(1)), row("v1", 10.5, 50.5, limit));
        assertThat(events(tagger)).containsExactly("ENTER A");
        assertThat(tagger.output().reasons()).containsExactly("time too far ahead");
    }

    @Test
    void aLineOrRegionIsInTheFencesThatItTouches() throws ParseException {
        Schema shapes = Schema.of(new Field("id", FieldType.TEXT), new Field("shape", FieldType.GEOMETRY))
                .withRole(Role.ID, 0)
                .withRole(Role.GEOMETRY, 1)
                .withPosition(FeatureType.LINE, 4326);
        String ring = Scene.fence("A", Scene.ring(10, 11, 50, 51) + "," + Scene.ring(10.4, 10.6, 50.4, 50.6));
        OperatorHarness tagger = new Scene(folder, ring, B).input(shapes).tagger();
        for (String wkt : List.of(
                "LINESTRING (9 50.2, 13 50.2)",
                "LINESTRING (9 49, 10 50)",
                "LINESTRING (10.45 50.5, 10.55 50.5)",
                "POLYGON ((0 40, 20 40, 20 60, 0 60, 0 40))",
                "LINESTRING (10 50, 10 95)",
                "LINESTRING EMPTY")) {
            tagger.process(row("v1", new WKTReader().read(wkt)));
        }
        assertThat(events(tagger))
                .containsExactly("ENTER A", "ENTER B", "EXIT B", "INSIDE A", "EXIT A", "ENTER A", "ENTER B");
        assertThat(tagger.output().reasons()).containsExactly("latitude out of range", "no position");
    }

    @Test
    void reportsAMissingIdAndPositionAtOnce() {
        assertThat(new Scene(folder, A)
                        .input(Schema.of(new Field("name", FieldType.TEXT)))
                        .planTagger()
                        .errors())
                .satisfiesExactly(error -> assertThat(error).contains("needs a feature ID"), error -> assertThat(error)
                        .contains("needs a position"));
    }

    @Test
    void aDeletedIdIsNoId() {
        Schema deleted = POINTS.withField(0, POINTS.field(0).hide());
        assertThat(new Scene(folder, A).input(deleted).planTagger().error().hint())
                .contains("deletes the ID field");
    }

    @Test
    void aFieldNameThatIsTakenIsAnError() {
        Planned<OperatorPlan> planned =
                new Scene(folder, A).with("'statusFieldName':'X'").planTagger();
        assertThat(planned.errors()).containsExactly("there is already a field called `X`");
        assertThat(planned.underlined()).contains("X");
        assertThat(new Scene(folder, A)
                        .with("'eventIdFieldName':'geoStatus'")
                        .planTagger()
                        .errors())
                .containsExactly("there is already a field called `geoStatus`");
    }

    @Test
    void anUnknownStatusOrNoneAtAllIsAnError() {
        assertThat(new Scene(folder, A)
                        .with("'statusValues':{'ENTRE':'in'}")
                        .planTagger()
                        .error()
                        .hint())
                .contains("ENTER");
        assertThat(new Scene(folder, A)
                        .with("'statuses':[]")
                        .planTagger()
                        .error()
                        .message())
                .contains("nothing would be written");
    }
}
