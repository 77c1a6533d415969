package io.tracklight.it;

import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Short runs of the examples. */
class RunIT {
    @RegisterExtension
    final Tracklight tracklight = new Tracklight();

    @Test
    void tapAlsoPrintsWhatLeavesANode() throws IOException {
        Command run = tracklight.run("run", tracklight.copyExample("harbour"), "--once", "--tap", "Ferries");

        assertThat(run.exitsWith(0).lines()).hasSize(10 + 5).anyMatch(line -> line.contains("-3.178"));
    }

    @Test
    void tappingAnUnknownNodeIsWrongUsage() throws IOException {
        Command run = tracklight.run("run", tracklight.copyExample("harbour"), "--once", "--tap", "Feries");

        assertThat(run.exitsWith(2).err()).contains("Feries", "Ferries");
    }

    @Test
    void setAndMapPathAdaptAModelWithoutAnEdit() throws IOException {
        Path model = tracklight.folder().resolve(tracklight.copyExample("fleet"));
        Files.writeString(model, Files.readString(model).replace("vans.jsonl", "Z:\\\\vans.jsonl"));

        Command run = tracklight.run(
                "run", "fleet.streaming", "--once", "--set", "LIMIT=100", "--map-path", "Z:\\vans.jsonl=vans.jsonl");

        assertThat(run.exitsWith(0).lines()).singleElement().asString().contains("kx-204");
    }

    @Test
    void badRecordsGoToTheDeadLettersAndTheStreamGoesOn() throws IOException {
        String model = tracklight.copyExample("harbour");
        Files.writeString(tracklight.folder().resolve("ferries.csv"), """
                Tern,2027-05-01T08:21:00Z,west,58.96
                Tern,2027-05-01T08:22:00Z,-3.2050,158.96
                Tern,2027-05-01T08:25:00Z,-3.2050,58.96
                """, APPEND);

        Command run = tracklight.run("run", model, "--once").exitsWith(0);

        assertThat(run.lines()).contains("2027-05-01T08:25:00Z,Tern,ENTER,North Quay");
        assertThat(run.err()).contains("13 read, 6 written, 2 rejected", "harbour.rejected.jsonl");
        assertThat(Files.readAllLines(tracklight.folder().resolve("harbour.rejected.jsonl")))
                .satisfiesExactlyInAnyOrder(
                        letter -> assertThat(letter).contains("Ferries", "ferries.csv", "08:21:00Z,west,58.96"),
                        letter -> assertThat(letter).contains("ferries.csv", "-3.2050,158.96"));
    }

    @Test
    void failsWhenEveryRecordIsRejected() throws IOException {
        String model = tracklight.copyExample("harbour");
        tracklight.write("ferries.csv", "ferry,time,lon,lat\nTern,2027-05-01T08:21:00Z,west,north\n");

        assertThat(tracklight.run("run", model, "--once").exitsWith(1).err()).contains("every record was rejected");
    }

    @Test
    void aFailureNamesTheNodeAndShowsItsStackTraceOnlyWhenAsked() throws IOException {
        String model = tracklight.copyExample("harbour");
        tracklight.write("ferries.csv", "ship,when,east,north\nTern,2027-05-01T08:21:00Z,1,2\n");

        assertThat(tracklight.run("run", model, "--once").exitsWith(1).err())
                .containsPattern("error: .*Ferries")
                .doesNotContain("  at ");
        assertThat(tracklight
                        .run("run", model, "--once", "--verbose")
                        .exitsWith(1)
                        .err())
                .contains("INFO");
    }

    @Test
    void aFileWithNoRecordReachesACheckpointToo() throws IOException {
        String model = tracklight.copyExample("harbour");
        tracklight.write("ferries.csv", "ferry,time,lon,lat\n");
        Path committed = tracklight.folder().resolve(".tracklight/harbour/current/committed");

        tracklight.start("run", model).awaitThat(run -> Files.exists(committed)).kill();

        assertThat(tracklight.run("state", model).exitsWith(0).out()).contains("19 bytes read");
    }
}
