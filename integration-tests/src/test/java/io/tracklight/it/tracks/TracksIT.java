package io.tracklight.it.tracks;

import static io.tracklight.it.tracks.TrackModels.feed;
import static io.tracklight.it.tracks.TrackModels.model;
import static io.tracklight.it.tracks.TrackModels.node;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.tracklight.it.Command;
import io.tracklight.it.Tracklight;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Event time and the track nodes, through the launcher. */
class TracksIT {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final String TIMED = "'timeFieldName': 'time', ";
    private static final String IN = "10.5,50.5";
    private static final String OUT = "9.5,50.5";

    @RegisterExtension
    final Tracklight tracklight = new Tracklight();

    private static String fix(String id, String position, String time) {
        return id + "," + position + "," + (time.length() > 8 ? time : "2024-05-01T" + time + "Z") + "\n";
    }

    private static String fence(String input) {
        return node(
                "Fence",
                "GeoTaggerMapper",
                input,
                "'connection': {'type': 'geojson', 'info': [{'server': 'a.geojson'}]}, 'fenceID': 'id', 'fenceName': 'id', ");
    }

    private static String console(String input) {
        return node("Show" + input, "ConsoleSender", input, "");
    }

    private Command once(String csv, String... nodes) throws IOException {
        tracklight.write("a.geojson", """
                {"type": "FeatureCollection", "features": [{"type": "Feature", "properties": {"id": "A"}, "geometry":
                  {"type": "Polygon", "coordinates": [[[10, 50], [11, 50], [11, 51], [10, 51], [10, 50]]]}}]}""");
        tracklight.write("in.csv", csv);
        tracklight.write("m.streaming", model("", nodes));
        return tracklight.run("run", "m.streaming", "--once").exitsWith(0);
    }

    /** The values of those fields, for each record that has the first. */
    private static List<String> values(Command run, String... fields) throws IOException {
        List<String> found = new ArrayList<>();
        for (String line : run.lines()) {
            JsonNode record = JSON.readTree(line).path("properties");
            if (record.has(fields[0])) {
                found.add(Stream.of(fields)
                        .map(field -> record.path(field).asText())
                        .collect(Collectors.joining(" ")));
            }
        }
        return found;
    }

    private List<String> deadLetters() throws IOException {
        return Files.readAllLines(tracklight.folder().resolve("m.rejected.jsonl"));
    }

    @Test
    void silenceIsAGapAndNoExit() throws IOException {
        Command run = once(
                fix("a", IN, "08:00:00") + fix("b", OUT, "08:45:00") + fix("a", IN, "09:00:00"),
                feed(TIMED + "'allowedLateness': '30m', ", ""),
                fence("Feed"),
                node("Gap", "GapMapper", "Feed", "'gapAfter': '10m', 'parallelism': 4, "),
                console("Fence"),
                console("Gap"));

        assertThat(values(run, "geoStatus", "id")).containsExactly("ENTER a", "OUTSIDE b", "INSIDE a");
        assertThat(values(run, "gapStatus", "id", "time"))
                .containsExactlyInAnyOrder(
                        "GAP a 2024-05-01T08:10:00Z", "GAP b 2024-05-01T08:55:00Z", "RETURN a 2024-05-01T09:00:00Z");
    }

    @Test
    void aLateFixIsRejectedUnlessLatenessIsAllowedAndAFutureOneAlways() throws IOException {
        String csv = fix("a", IN, "10:00:00")
                + fix("a", IN, "2099-01-01T00:00:00Z")
                + fix("a", OUT, "10:10:00")
                + fix("a", IN, "10:05:00")
                + fix("a", OUT, "10:11:00");

        assertThat(values(once(csv, feed(TIMED, ""), fence("Feed"), console("Fence")), "geoStatus"))
                .containsExactly("ENTER", "EXIT", "OUTSIDE");
        assertThat(deadLetters())
                .satisfiesExactly(
                        letter -> assertThat(letter).contains("line 2", "time too far ahead"),
                        letter -> assertThat(letter).contains("line 4", "late"));

        Command sorted = once(csv, feed(TIMED + "'allowedLateness': '5m', ", ""), fence("Feed"), console("Fence"));
        assertThat(values(sorted, "geoStatus")).containsExactly("ENTER", "INSIDE", "EXIT", "OUTSIDE");
    }

    @Test
    void aCleanedTrackHasNoExitForANoFixOrAJump() throws IOException {
        Command run = once(
                fix("a", IN, "08:00:00")
                        + fix("a", "181,91", "08:01:00")
                        + fix("a", IN, "08:02:00")
                        + fix("a", "0,0", "08:03:00")
                        + fix("a", IN, "08:04:00")
                        + fix("b", IN, "08:05:00")
                        + fix("b", "15,50.5", "08:06:00")
                        + fix("b", IN, "08:07:00"),
                feed(TIMED, ""),
                node("Clean", "TrackCleanFilter", "Feed", "'maxSpeed': 300, "),
                fence("Clean"),
                console("Fence"));

        assertThat(values(run, "id", "geoStatus"))
                .containsExactly("a ENTER", "a INSIDE", "a INSIDE", "b ENTER", "b INSIDE");
        assertThat(deadLetters()).singleElement().asString().contains("line 2", "out of range");
    }

    @Test
    void aFeedThatGoesQuietStillRaisesItsEventsAndAReplayRepeatsThem() throws IOException {
        Path feed = tracklight.write("in.csv", fix("a", IN, "08:00:00") + fix("b", IN, "08:00:00"));
        String eventId = "'eventIdFieldName': 'event', ";
        tracklight.write(
                "m.streaming",
                model(
                        "'sparkParameter': {'interval': 3600000}, ",
                        feed(TIMED + "'allowedLateness': '200ms', ", ""),
                        node("Speed", "SpeedMapper", "Feed", "'parallelism': 4, "),
                        node("Gap", "GapMapper", "Speed", eventId + "'gapAfter': '500ms', 'parallelism': 2, "),
                        node("Near", "ProximityMapper", "Speed", eventId + "'distance': 10, 'forgetAfter': '500ms', "),
                        console("Gap"),
                        console("Near")));
        Predicate<Command> allOut = command -> command.lines().size() >= 6;

        Command run = tracklight
                .start("run", "m.streaming")
                .awaitThat(command -> command.lines().size() >= 4);
        // By its own time this ends no gap, so a replay has to know how the clock moved.
        Files.writeString(feed, fix("a", IN, "2024-05-01T08:00:00.1Z"), StandardOpenOption.APPEND);
        run.awaitThat(allOut).kill();
        Command replay =
                tracklight.start("run", "m.streaming").awaitThat(allOut).kill();

        assertThat(values(run, "gapStatus", "id")).containsExactlyInAnyOrder("GAP a", "GAP b", "RETURN a", "GAP a");
        assertThat(values(run, "proximityStatus", "id", "otherId")).containsExactly("NEAR a b", "PART a b");
        assertThat(replay.lines()).containsExactlyInAnyOrderElementsOf(run.lines());
    }

    @Test
    void shuffledInputGivesTheRecordsOfSortedInputAtAnyParallelism() throws IOException {
        tracklight.write("sorted.csv", TrackModels.wanderers(1, 400, 0));
        tracklight.write("in.csv", TrackModels.wanderers(1, 400, 10));
        tracklight.write("plain.streaming", TrackModels.everyNode("", "", ""));
        tracklight.write("m.streaming", TrackModels.everyNode("", "'allowedLateness': '10s', ", ""));

        tracklight
                .run("run", "plain.streaming", "--once", "--set", "IN=sorted.csv", "--set", "OUT=sorted")
                .exitsWith(0);
        for (String tasks : List.of("1", "4")) {
            tracklight
                    .run("run", "m.streaming", "--once", "--set", "TASKS=" + tasks, "--set", "OUT=" + tasks)
                    .exitsWith(0);
            for (String output : TrackModels.OUTPUTS) {
                assertThat(sortedLines(tasks, output)).hasSizeGreaterThan(100).isEqualTo(sortedLines("sorted", output));
            }
        }
    }

    private List<String> sortedLines(String folder, String file) throws IOException {
        return Files.readAllLines(tracklight.folder().resolve(folder).resolve(file)).stream()
                .sorted()
                .toList();
    }
}
