package io.tracklight.it.faults;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.tracklight.it.Command;
import io.tracklight.it.Tracklight;
import io.tracklight.state.StateFolder;
import io.tracklight.testkit.net.TcpProxy;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A destination is away while records keep coming. */
class OutageIT {
    private static final String SHORT_TIMEOUT = "\"stormConfig\": {\"topology.message.timeout.secs\": 1}";

    @RegisterExtension
    final Tracklight tracklight = new Tracklight();

    @AutoClose
    final Destination destination = new Destination();

    OutageIT() throws IOException {}

    private Map<String, String> senders(String moreKeys) {
        return Map.of("Out", Fleet.fileSender("out.jsonl"), "Alerts", destination.sender() + moreKeys);
    }

    @Test
    void anOutagePastTheMessageTimeOutHoldsTheStreamBackAndReplaysNothing() throws Exception {
        Scene scene =
                new Scene(tracklight, "wait", 4, 200_000, Fleet.model(Fleet.fileFeed(), senders(""), SHORT_TIMEOUT));
        File out = scene.out().toFile();
        Command run = scene.start("--once", "TASKS=2").awaitThat(command -> out.length() > 0);

        await("the healthy sender is held back through four time-outs")
                .during(Duration.ofSeconds(4))
                .until(() -> out.length() < Files.size(scene.faultFree) / 2);
        destination.comeUp();

        run.exitsWith(0);
        List<String> faultFree = Files.readAllLines(scene.faultFree);
        await().until(() -> destination.lines.size() >= faultFree.size());
        assertThat(scene.verdict().assertKept().repeated()).isZero();
        assertThat(Verdict.of(faultFree, List.copyOf(destination.lines))
                        .assertKept()
                        .repeated())
                .isZero();
        assertThat(run.err()).containsOnlyOnce("the stream waits for it").contains("taking records again");
    }

    @Test
    void aSkippedDestinationHoldsUpNobodyAndItsRecordsAreKept() throws Exception {
        String model = Fleet.model(Fleet.fileFeed(), senders(", \"whenDown\": \"skip\""), "");
        Scene scene = new Scene(tracklight, "skip", 5, 5000, model);

        scene.start("--once").exitsWith(0);

        scene.verdict().assertKept();
        assertThat(Files.readAllLines(scene.deadLetters()))
                .filteredOn(letter -> letter.contains("skipped while the destination was down"))
                .hasSameSizeAs(Files.readAllLines(scene.faultFree));
    }

    /** The destination's absence keeps most records from ever leaving the journal before each kill. */
    @Test
    void whatReachedTheJournalSurvivesKills() throws Exception {
        int port = TcpProxy.freePort();
        String feed = "\"className\": \"SocketServerReceiver\", \"port\": " + port;
        int kills = Math.max(2, FaultPlan.share(10));
        int each = 5000;
        Scene scene = new Scene(tracklight, "journal", 6, kills * each, Fleet.model(feed, senders(""), ""));
        List<String> lines = Files.readAllLines(scene.folder.resolve("track.csv"));
        for (int kill = 0; kill < kills; kill++) {
            Command run = scene.start("TASKS=" + (1 + kill % 3))
                    .awaitThat(command -> command.err().contains("127.0.0.1:" + port));
            try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
                String halfLine = "bus-1,0,0.5,0.5,9" + kill + "#";
                String sent = String.join("\n", lines.subList(kill * each, (kill + 1) * each)) + "\n" + halfLine;
                socket.getOutputStream().write(sent.getBytes(UTF_8));
                run.awaitThat(command -> isJournalled(scene, halfLine)).kill();
            }
        }
        destination.comeUp();
        List<String> faultFree = Files.readAllLines(scene.faultFree);

        Command last = scene.start().awaitThat(command -> destination.lines.size() >= faultFree.size());
        last.signal("TERM").exitsWith(0);

        // A journal's event IDs are its own, so the file's run is the reference for content only.
        List<String> delivered = List.copyOf(destination.lines);
        assertThat(withoutEventIds(delivered)).isEqualTo(withoutEventIds(faultFree));
        Verdict.of(delivered, Files.readAllLines(scene.out())).assertKept();
        assertThat(Files.readString(scene.deadLetters())).contains("bus-1,0,0.5,0.5,90#");
    }

    private static boolean isJournalled(Scene scene, String text) {
        Path journal = scene.state().resolve(StateFolder.journal("Feed"));
        try (Stream<Path> segments = Files.list(journal)) {
            for (Path segment : segments.toList()) {
                if (Files.readString(segment, StandardCharsets.ISO_8859_1).contains(text)) {
                    return true;
                }
            }
            return false;
        } catch (IOException notYet) {
            return false;
        }
    }

    static List<String> withoutEventIds(List<String> lines) {
        return lines.stream()
                .map(line -> line.replaceFirst("\"event\":\"[^\"]*\"", ""))
                .toList();
    }
}
