package io.tracklight.it.faults;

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
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What a restart keeps, and what it refuses. */
class RestartIT {
    private static final String INSIDE = "bus,0,0.5,0.5,9\n";
    private static final String OUTSIDE = "bus,0,0.5,0.9,9\n";

    @RegisterExtension
    final Tracklight tracklight = new Tracklight();

    private String model = Fleet.model(Fleet.fileFeed(), Map.of("Out", "\"className\": \"ConsoleSender\""), "");

    @BeforeEach
    void enter() throws IOException {
        tracklight.write("fences.geojson", Fleet.fences());
        tracklight.write("track.csv", "");
        assertThat(statuses(runWith(INSIDE))).containsExactly("ENTER zone-0");
    }

    private Command runWith(String moreLines, String... options) throws IOException {
        Files.writeString(tracklight.folder().resolve("track.csv"), moreLines, StandardOpenOption.APPEND);
        tracklight.write("fleet.streaming", model);
        return tracklight
                .start(List.of("run", "fleet.streaming", "--once"), options)
                .awaitExit();
    }

    private static List<String> statuses(Command run) throws IOException {
        List<String> statuses = new ArrayList<>();
        for (String line : run.exitsWith(0).lines()) {
            JsonNode record = new ObjectMapper().readTree(line).get("properties");
            statuses.add(record.get("geoStatus").asText() + " "
                    + record.get("geoFenceId").asText());
        }
        return statuses;
    }

    private Path state() {
        return tracklight.folder().resolve("state/fleet");
    }

    @Test
    void anObjectDoesNotEnterAgain() throws IOException {
        assertThat(tracklight.run("state", "fleet.streaming").exitsWith(0).out())
                .contains("track.csv", "bus: ", "zone-0");

        Command run = runWith(INSIDE + OUTSIDE, "--set", "TASKS=4");

        assertThat(statuses(run)).containsExactly("INSIDE zone-0", "EXIT zone-0");
        assertThat(run.err()).contains("resuming from checkpoint");
    }

    @Test
    void stateSurvivesOtherStatelessNodesAndEditedFences() throws IOException {
        model = model.replace("Moving", "Renamed")
                .replace(
                        "\"FeatureFilter\", \"filter\": \"[speed] > 5\"",
                        "\"FeatureMapMapper\", \"srcToDesNamePair\": {\"id\": \"vehicle\"}");
        tracklight.write("fences.geojson", Fleet.fences().replace("0.8", "0.95").replace("zone-11", "a-new-one"));

        assertThat(statuses(runWith(OUTSIDE))).containsExactly("INSIDE zone-0");
    }

    @Test
    void aReplacedFileIsReadFromItsStart() throws IOException {
        tracklight.write("track.csv", OUTSIDE + INSIDE);

        assertThat(statuses(runWith(""))).containsExactly("EXIT zone-0", "ENTER zone-0");
    }

    @Test
    void changesThatWouldInventEventsAreRefusedAndCostNothing() throws IOException {
        String original = model;

        model = original.replace("\"Fence\"", "\"Zones\"");
        assertThat(runWith(INSIDE).exitsWith(1).err()).contains("`Fence`", "renamed `Zones`", "--fresh");
        model = original.replace("\"idFieldName\": \"id\"", "\"idFieldName\": \"step\"");
        assertThat(runWith("").exitsWith(1).err()).contains("keyed by `id`", "`step`");

        model = original;
        assertThat(statuses(runWith(""))).containsExactly("INSIDE zone-0");
    }

    @Test
    void reorderedFencesWhoseIdsAreRecordNumbersAreRefused() throws IOException {
        model = model.replace("\"fenceID\": \"code\"", "\"fenceID\": \"SmID\"");
        assertThat(statuses(runWith("", "--fresh"))).containsExactly("ENTER 1");
        List<String> lines = new ArrayList<>(Fleet.fences().lines().toList());
        Collections.rotate(lines.subList(1, 5), 2);
        tracklight.write("fences.geojson", String.join("\n", lines));

        Command run = runWith(INSIDE).exitsWith(1);

        assertThat(run.out()).isEmpty();
        assertThat(run.err()).contains("`Fence`", "--fresh");
    }

    @Test
    void withNoSoundCheckpointTheRunStopsAndFreshSetsItAside() throws IOException {
        for (String file : Tracklight.filesIn(state())) {
            if (file.endsWith("manifest")) {
                Files.writeString(state().resolve(file), "damaged");
            }
        }
        Command refused = runWith(INSIDE).exitsWith(1);
        assertThat(refused.err()).contains("no sound checkpoint", "--fresh");
        assertThat(refused.out()).isEmpty();

        assertThat(statuses(runWith("", "--fresh"))).containsExactly("ENTER zone-0", "INSIDE zone-0");
        assertThat(Tracklight.filesIn(state())).anyMatch(file -> file.matches("set-aside-.*/manifest"));
    }

    @Test
    void oneRunHasTheStateUntilItIsKilled() throws IOException {
        Command first = tracklight.start("run", "fleet.streaming").awaitThat(run -> run.err()
                .contains("resuming"));

        assertThat(runWith("", "--fresh").exitsWith(1).err())
                .contains("in use by process " + first.handle().pid());

        first.kill();
        assertThat(statuses(runWith(INSIDE))).containsExactly("INSIDE zone-0");
    }
}
