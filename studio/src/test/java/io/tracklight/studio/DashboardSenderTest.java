package io.tracklight.studio;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import io.tracklight.connector.websocket.DashboardSender;
import io.tracklight.data.Batch;
import io.tracklight.node.Sender;
import io.tracklight.testkit.Planning;
import io.tracklight.testkit.RecordingOutput;
import io.tracklight.testkit.RecordingTask;
import io.tracklight.testkit.contract.Lines;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DashboardSenderTest extends WithStudio {
    private static final Duration PATIENCE = Duration.ofMinutes(1);

    private final RecordingOutput rejects = new RecordingOutput();

    private static Sender open(String layer, int port, RecordingTask task) throws IOException {
        return Lines.sender(
                        Planning.here(),
                        new DashboardSender(),
                        "'layer': '" + layer + "', 'url': 'http://127.0.0.1:" + port + "/'")
                .plan()
                .factory()
                .open(task);
    }

    @Test
    void itCountsWhatFlowsWhileTheStudioIsAwayAndCarriesOnWhenItIsBack(@TempDir Path folder) throws Exception {
        RecordingTask task = new RecordingTask();
        StudioOptions anywhere = StudioOptions.of(folder);
        Studio first = new Studio(anywhere);
        int port = first.address().getPort();
        try (first;
                Sender sender = open("rides out", port, task)) {
            await().atMost(PATIENCE)
                    .until(() -> Caller.of(first).get("/api/layers").json().size() == 1);
            first.close();
            await().atMost(PATIENCE).until(() -> !task.warnings().isEmpty());

            sender.send(Lines.batch("a,1", "b,1"), rejects);
            assertThat(task.untaken()).isEqualTo(2);
            assertThat(task.warnings().get(0)).startsWith("the studio is away");

            try (Studio second = new Studio(new StudioOptions(
                    folder, anywhere.bind(), port, List.of(), anywhere.command(), List.of(), anywhere.history()))) {
                await().atMost(PATIENCE).until(() -> !task.infos().isEmpty());
                sender.send(Lines.batch("c,1"), rejects);
                await().atMost(PATIENCE).untilAsserted(() -> assertThat(ids(Caller.of(second)
                                .get("/ogc/collections/rides%20out/items")
                                .json()))
                        .containsExactly("c"));
            }
        }
    }

    @Test
    void aStudioThatNeverAnswersDoesNotHoldTheStreamBack() throws Exception {
        RecordingTask task = new RecordingTask();
        Batch megabyte =
                Lines.batch(Collections.nCopies(10, "a," + "x".repeat(100_000)).toArray(String[]::new));
        try (ServerSocket silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            Sender sender = open("stalled", silent.getLocalPort(), task);
            for (int i = 0; i < 100; i++) {
                sender.send(megabyte, rejects);
                sender.sync(rejects);
            }
            assertThat(task.untaken()).isGreaterThan(600);
            silent.close();
            sender.close();
        }
        assertThat(task.untaken()).isEqualTo(1000);
    }

    @Test
    void aRecordThatIsTooLongIsCountedAndItsNeighboursArrive() throws Exception {
        RecordingTask task = new RecordingTask();
        try (Sender sender = open("long", studio.address().getPort(), task)) {
            sender.send(Lines.batch("a,1", "b," + "x".repeat(1 << 20), "c,1"), rejects);
            await().atMost(PATIENCE)
                    .until(() ->
                            caller.get("/api/layers/long").json().path("count").asInt() == 2);
        }
        assertThat(task.untaken()).isEqualTo(1);
    }

    @Test
    void aLayerThatIsDeletedWhileItIsFedIsDescribedAgain() throws Exception {
        try (Sender sender = open("deleted", studio.address().getPort(), new RecordingTask())) {
            await().atMost(PATIENCE).until(() -> !caller.get("/api/layers/deleted")
                    .json()
                    .path("fields")
                    .isEmpty());
            owner().send("DELETE", "/api/layers/deleted", "");
            sender.send(Lines.batch("a,1"), rejects);
            await().atMost(PATIENCE).untilAsserted(() -> {
                JsonNode layer = caller.get("/api/layers/deleted").json();
                assertThat(layer.findValuesAsText("name")).containsExactly("deleted", "id", "value");
                assertThat(layer.get("updates").asInt()).isZero();
            });
        }
    }

    @Test
    void aRunThatEndsByItselfHasShownOrCountedEveryRecordAtItsLastCheckpoint() throws Exception {
        RecordingTask task = RecordingTask.runningOnce();
        try (Sender sender = open("once", studio.address().getPort(), task)) {
            sender.send(Lines.batch(Collections.nCopies(500, "a,1").toArray(String[]::new)), rejects);
            sender.sync(rejects);
            assertThat(caller.get("/api/layers/once").json().path("updates").asLong() + task.untaken())
                    .isGreaterThanOrEqualTo(500);
        }
    }

    @Test
    void aNameThatNoLayerCanHaveIsRefusedInTheModel() {
        assertThatThrownBy(() -> open("../x", 1, new RecordingTask())).hasMessageContaining("this cannot name a layer");
    }
}
