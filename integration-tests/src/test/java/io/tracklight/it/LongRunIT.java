package io.tracklight.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs that go on until they are stopped. */
class LongRunIT {
    @RegisterExtension
    final Tracklight tracklight = new Tracklight();

    @ParameterizedTest
    @ValueSource(strings = {"INT", "TERM"})
    void aSignalStopsCleanlyAndTheNextRunResumes(String signal) throws Exception {
        // A shell starts background jobs with SIGINT ignored, and their children cannot undo that.
        assumeTrue(
                new ProcessBuilder("sh", "-c", "kill -" + signal + " $$")
                                .start()
                                .waitFor()
                        != 0,
                "SIG" + signal + " is ignored here");
        String model = tracklight.copyExample("drones");
        Command first =
                tracklight.start("run", model).awaitThat(run -> run.lines().size() == 2);
        tracklight.write("inbox/0910.csv", "D-42,8.55,47.46,70\n");
        first.awaitThat(run -> run.out().contains("D-42"));

        assertThat(first.signal(signal).exitsWith(0).err()).contains("7 read, 3 written, 0 rejected");
        assertThat(tracklight.run("state", model).exitsWith(0).out()).contains("0910.csv");

        tracklight.write("inbox/0915.csv", "D-99,8.55,47.46,70\n");
        Command second =
                tracklight.start("run", model).awaitThat(run -> run.out().contains("D-99"));
        assertThat(second.signal(signal).exitsWith(0).lines()).hasSize(1);
        assertThat(second.err()).containsIgnoringCase("resum");
    }

    @Test
    void freshStartsOver() throws IOException {
        String model = tracklight.copyExample("harbour");

        assertThat(tracklight
                        .run("run", model, "--once", "--checkpoint-dir", "saved")
                        .lines())
                .hasSize(5);
        assertThat(tracklight
                        .run("run", model, "--once", "--checkpoint-dir", "saved")
                        .exitsWith(0)
                        .lines())
                .isEmpty();
        assertThat(tracklight.run("state", model, "--checkpoint-dir", "saved").out())
                .contains("Puffin");
        assertThat(tracklight
                        .run("run", model, "--once", "--checkpoint-dir", "saved", "--fresh")
                        .lines())
                .hasSize(5);
    }

    @Test
    void aSecondSignalEndsARunWhoseDestinationIsDown() throws Exception {
        Path model = tracklight.folder().resolve(tracklight.copyExample("harbour"));
        // The port stays ours, so that nobody else can be listening on it.
        try (Socket deaf = new Socket()) {
            deaf.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
            String sender = "\"SocketClientSender\", \"ip\": \"127.0.0.1\", \"port\": " + deaf.getLocalPort();
            Files.writeString(model, Files.readString(model).replace("\"ConsoleSender\"", sender));
            Command run = tracklight.start("run", "harbour.streaming").awaitThat(it -> it.err()
                    .contains("refused"));

            run.signal("TERM").awaitThat(it -> it.err().contains("stopping")).signal("TERM");

            assertThat(run.exitsWith(1).err()).contains("before everything was delivered");
        }
    }

    @Test
    void runsShareAMachineListenOnLoopbackOnlyAndLeaveNoFilesWhenKilled() throws IOException {
        String model = tracklight.copyExample("drones");
        Command bare = tracklight.start("run", model, "--name", "bare");
        List<Command> clusters = List.of(
                tracklight.start("run", model, "--name", "one", "--local-cluster"),
                tracklight.start("run", model, "--name", "two", "--local-cluster"));
        bare.awaitThat(run -> run.lines().size() == 2);
        clusters.forEach(cluster -> cluster.awaitThat(run -> run.lines().size() == 2));

        assumeTrue(Listeners.canBeRead(), "needs Linux's /proc");
        assertThat(Listeners.of(bare.handle())).isEmpty();
        for (Command cluster : clusters) {
            assertThat(Listeners.of(cluster.handle())).singleElement().matches(InetAddress::isLoopbackAddress);
            cluster.kill();
        }
        bare.kill();

        await().untilAsserted(() -> assertThat(tracklight.temporaryFolder()).isEmptyDirectory());
        assertThat(Tracklight.filesIn(tracklight.folder()))
                .filteredOn(file -> !file.startsWith(".tracklight/") && !file.startsWith("inbox/"))
                .containsExactly("drones.streaming", "drones.test.json", "expected.txt", "no-fly.geojson");
    }
}
