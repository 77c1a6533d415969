package io.tracklight.it;

import static org.assertj.core.api.Assertions.assertThat;

import io.tracklight.state.StateFolder;
import io.tracklight.testkit.net.TcpProxy;
import io.tracklight.testkit.net.WebServer;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Runs the examples that need a peer or a second model. */
class WorkedExamplesIT {
    private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

    @RegisterExtension
    final Tracklight tracklight = new Tracklight();

    @Test
    void flightsFromASocketEnterAndLeaveAirports() throws IOException {
        String model = tracklight.copyExample("flights");
        try (ServerSocket radar = new ServerSocket(0, 1, LOOPBACK)) {
            radar.setSoTimeout(120_000);
            Command run = tracklight.start("run", model, "--set=PORT=" + radar.getLocalPort(), "--set=MAP_PORT=0");
            try (Socket feed = radar.accept()) {
                Files.copy(tracklight.folder().resolve("flights.csv"), feed.getOutputStream());

                run.awaitThat(live -> live.lines().size() == 4 && live.out().endsWith("\n"));
            }
            assertThat(run.lines()).contains("TL101,116.7,39.8,3200,false,EXIT,1,Beijing Capital");
        }
    }

    @Test
    void messagesOverTcpBecomeFeatures() throws IOException {
        int port = TcpProxy.freePort();
        Command run = tracklight
                .start("run", tracklight.copyExample("messages"), "--set=PORT=" + port)
                .awaitThat(live -> live.err().contains("127.0.0.1:" + port));
        try (Socket client = new Socket(LOOPBACK, port)) {
            Files.copy(tracklight.folder().resolve("messages.csv"), client.getOutputStream());
        }

        run.awaitThat(live -> live.out().contains("\"coordinates\":[-9.1335,38.7139]"));
        assertThat(run.lines()).hasSize(3);
    }

    @Test
    void twoTemperatureRulesShareOneReceiver() throws IOException {
        tracklight.copyExample("temperature");

        Command run = tracklight
                .run("run", "heat.streaming", "frost.streaming", "--once")
                .exitsWith(0);

        assertThat(run.lines()).hasSize(2);
        assertThat(run.out()).contains("\"mean\":32.5", "\"mean\":-1.75");
    }

    @Test
    void theIssAlertGoesOutOnceAndItsQuietPeriodSurvivesAKill() throws IOException {
        String model = tracklight.copyExample("iss");
        List<String> alerts = new CopyOnWriteArrayList<>();
        try (WebServer webhook = new WebServer(exchange -> {
            alerts.add(WebServer.body(exchange));
            WebServer.answer(exchange, 204, "");
        })) {
            List<String> run = List.of("run", model, "--checkpoint-dir=state", "--set=WEBHOOK=" + webhook.url());
            // With no checkpoint before the kill, the second run reads the whole pass again.
            Path file = tracklight.folder().resolve(model);
            Files.writeString(
                    file,
                    Files.readString(file).replace("\"version\": 9000", "\"sparkParameter\": {\"interval\": 3600000}"));
            Path state = tracklight.folder().resolve("state/iss");
            tracklight.start(run).awaitThat(live -> hasLedgerEntry(state)).kill();

            Command again = tracklight.start(run, "--once");

            assertThat(again.exitsWith(0).lines()).hasSize(11);
        }
        assertThat(alerts).singleElement().asString().contains("The ISS is near Karlsruhe");
    }

    private static boolean hasLedgerEntry(Path state) {
        File[] files = state.resolve(StateFolder.ledger("Alert")).toFile().listFiles();
        return files != null && Stream.of(files).anyMatch(file -> file.length() > 0);
    }
}
