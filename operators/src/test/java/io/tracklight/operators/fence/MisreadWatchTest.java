package io.tracklight.operators.fence;

import static io.tracklight.operators.fence.Scene.A;
import static io.tracklight.operators.fence.Scene.IN;
import static io.tracklight.operators.fence.Scene.OUT;
import static io.tracklight.operators.fence.Scene.POINTS;
import static io.tracklight.operators.fence.Scene.at;
import static io.tracklight.operators.fence.Scene.box;
import static io.tracklight.operators.fence.Scene.events;
import static io.tracklight.operators.fence.Scene.fence;
import static org.assertj.core.api.Assertions.assertThat;

import io.tracklight.data.FeatureType;
import io.tracklight.node.Operator;
import io.tracklight.node.OperatorPlan;
import io.tracklight.testkit.Batches;
import io.tracklight.testkit.OperatorHarness;
import io.tracklight.testkit.Planning;
import io.tracklight.testkit.RecordingOutput;
import io.tracklight.testkit.RecordingTask;
import io.tracklight.testkit.SharedData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MisreadWatchTest {
    private final Path folder;

    MisreadWatchTest(@TempDir Path folder) {
        this.folder = folder;
    }

    private static final List<?> SWAPPED = at(50.5, 10.5);

    @Test
    void swappedAxesAreNamedOnceWithinTheFirstRecords() {
        OperatorHarness filter = new Scene(folder, A).filter().processEach(SWAPPED, at(0, 0), at(51.2, 10.5));
        filter.process(SWAPPED, SWAPPED, SWAPPED, SWAPPED);
        assertThat(filter.task().warnings()).singleElement().asString().contains("swapped", "xFieldName");
    }

    @Test
    void degreesDeclaredAsWebMercatorAreNamed() {
        OperatorHarness tagger = new Scene(folder, A)
                .input(POINTS.withPosition(FeatureType.POINT, 3857))
                .tagger();
        tagger.process(IN, IN, OUT);
        assertThat(tagger.task().warnings()).singleElement().asString().contains("degrees", "3857", "4326");
        assertThat(events(tagger)).containsExactly("OUTSIDE", "OUTSIDE", "OUTSIDE");
    }

    @Test
    void webMercatorDeclaredAsDegreesIsNamed() {
        List<?> metres = at(1_168_854, 6_533_321);
        OperatorHarness tagger = new Scene(folder, A).tagger().process(metres, metres, metres);
        assertThat(tagger.task().warnings()).singleElement().asString().contains("Web Mercator", "3857");
        assertThat(tagger.output().rejected().get(0).detail()).contains("1168854", "epsg");
    }

    @Test
    void aSinglePositionIsJudgedOnlyWhenTheInputEnds() {
        OperatorPlan plan = new Scene(folder, A).planTagger().plan();
        RecordingTask task = new RecordingTask();
        Operator tagger = plan.factory().open(task);
        tagger.process(Batches.of(POINTS, SWAPPED), new RecordingOutput());
        assertThat(task.warnings()).isEmpty();
        tagger.finish(new RecordingOutput());
        assertThat(task.warnings()).hasSize(1);
    }

    @Test
    void objectsThatAreSimplyOutsideRaiseNoAlarm() {
        assertThat(warnings(A, OUT, OUT, OUT)).isEmpty();
        assertThat(warnings(A, at(-70, 40), at(100, 10), SWAPPED)).isEmpty();
        assertThat(warnings(A, SWAPPED, SWAPPED, SWAPPED, IN)).isEmpty();
        assertThat(warnings(box("origin", -1, 1, -1, 1), at(181, 91), at(181, 91), at(181, 91)))
                .isEmpty();
        assertThat(warnings(box("cairo", 31.2, 31.3, 30, 30.1), at(30.9, 30.3), at(30.9, 30.4), at(30.8, 30.5)))
                .isEmpty();
    }

    @Test
    void realTracksRaiseNoAlarmWhetherOrNotTheyComeNearTheFences() throws IOException {
        List<List<?>[]> tracks = List.of(
                track("ais_new_york_2020-06-30.csv", "LON", "LAT"),
                track("austin_buses_2016-11-24.csv", "longitude", "latitude"),
                track("us_flights_2004-12.csv", "longitude", "latitude"),
                track("ibtracs_2022_2023.csv", "LON", "LAT"));
        for (String file : List.of("austin_zip_codes", "countries_110m", "sudan_self_intersecting")) {
            String keys = "{\"connection\":{\"type\":\"geojson\",\"info\":[{\"server\":\"" + file + ".geojson\"}]}}";
            OperatorPlan plan = Planning.in(SharedData.path("data/fences"))
                    .operator(new GeoFilter(), keys, POINTS)
                    .plan();
            for (List<?>[] rows : tracks) {
                assertThat(new OperatorHarness(plan, POINTS)
                                .process(rows)
                                .task()
                                .warnings())
                        .as(file)
                        .isEmpty();
            }
        }
    }

    /** The first positions of a track. */
    private static List<?>[] track(String file, String x, String y) throws IOException {
        List<String> lines = Files.readAllLines(SharedData.path("data/tracks/" + file));
        List<String> header = List.of(lines.get(0).split(","));
        return lines.subList(2, 200).stream()
                .map(line -> line.split(",", -1))
                .filter(cells -> !cells[header.indexOf(y)].isBlank())
                .map(cells ->
                        at(Double.parseDouble(cells[header.indexOf(x)]), Double.parseDouble(cells[header.indexOf(y)])))
                .toArray(List<?>[]::new);
    }

    private List<String> warnings(String fence, List<?>... rows) {
        return new Scene(folder, fence).filter().process(rows).finish().task().warnings();
    }
}
