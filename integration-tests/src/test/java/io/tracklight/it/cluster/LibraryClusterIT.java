package io.tracklight.it.cluster;

import static io.tracklight.it.cluster.StormCluster.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.tracklight.it.library.LibraryProject;
import io.tracklight.it.library.Shell;
import io.tracklight.it.newcomer.Page;
import io.tracklight.runtime.board.Board;
import io.tracklight.state.StateFolder;
import io.tracklight.testkit.kafka.KafkaBroker;
import io.tracklight.testkit.storm.StormDaemons;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Runs the programs of the library's page, with the commands that it shows. */
class LibraryClusterIT extends OnCluster {
    private static final int FERRIES = 8;
    private static final int VISITS_A_LEG = 5;
    private static final Pattern ALARM = Pattern.compile("AlarmBolt (\\w+ \\w+ North Quay at \\S+), event (\\S+)");

    private final List<String> expected = new ArrayList<>();
    private Instant time = Instant.parse("2020-01-01T00:00:00Z");
    private Page page;
    private Shell shell;

    @BeforeEach
    void buildProject() throws IOException {
        page = Page.read(LibraryProject.PAGE);
        shell = new Shell(tracklight);
        shell.addCommand("storm", cluster.stormCommand());
        LibraryProject.build(tracklight, shell);
    }

    @Test
    void aCompiledFileRunsOnALocalCluster() throws Exception {
        List<String> events = Files.readAllLines(here("expected.txt"));

        shell.start(page.command("storm local"))
                .awaitThat(running -> running.lines().containsAll(events));
    }

    @Test
    void kafkaSpoutFeedsTwoWorkersThroughAKillAndAPause() throws Exception {
        try (KafkaBroker broker = new KafkaBroker(Files.createDirectory(here("kafka")))) {
            broker.createTopic("positions", 2, Map.of());
            tracklight.environment().putAll(Map.of("KAFKA", broker.servers(), "STATE", tracklight.folder() + "/state"));
            shell.run(page.command("storm jar"));
            sail(broker);
            assertEachVisitIsOneEntryAndOneExit();
            assertThat(cluster.slotsOf("alarms", "Alarm")).containsExactlyInAnyOrderElementsOf(StormDaemons.SLOTS);

            ProcessHandle spoutsWorker =
                    cluster.workerIn(cluster.slotsOf("alarms", "Positions").get(0));
            spoutsWorker.destroyForcibly();
            eventually().until(() -> !spoutsWorker.isAlive());
            // In case the spout had just committed, so that it has something to replay.
            broker.admin(admin -> admin.alterConsumerGroupOffsets(
                            "alarms", Map.of(new TopicPartition("positions", 0), new OffsetAndMetadata(0)))
                    .all());
            sail(broker);
            assertEachVisitIsOneEntryAndOneExit();
            assertThat(cluster.workerLog("alarms")).anyMatch(line -> line.contains("messages that it has had before"));

            cluster.nimbus().deactivate("alarms");
            Board board = new Board(
                    StateFolder.open(tracklight.folder() + "/state/alarms"), cluster.idOf("alarms"), true, () -> {});
            eventually().until(() -> board.orders().complete());
            cluster.nimbus().activate("alarms");
            sail(broker);
            assertEachVisitIsOneEntryAndOneExit();
        }
    }

    /** Takes each ferry into the quay and out again, several times. */
    private void sail(KafkaBroker broker) throws Exception {
        for (int partition = 0; partition < 2; partition++) {
            List<String> positions = new ArrayList<>();
            for (int move = 0; move < 2 * VISITS_A_LEG; move++) {
                for (int ferry = partition; ferry < FERRIES; ferry += 2) {
                    time = time.plusSeconds(1);
                    boolean in = move % 2 == 0;
                    positions.add("{\"ferry\": \"F%d\", \"time\": \"%s\", \"lon\": %s, \"lat\": 58.962}"
                            .formatted(ferry, time, in ? "-3.205" : "0"));
                    expected.add("F%d %s North Quay at %s".formatted(ferry, in ? "ENTER" : "EXIT", time));
                }
            }
            broker.produce("positions", partition, positions);
        }
    }

    /** A repeat has the same event ID, so it is one alarm here. A position that counted twice would be two. */
    private void assertEachVisitIsOneEntryAndOneExit() {
        eventually().untilAsserted(() -> assertThat(cluster.workerLog("alarms").stream()
                        .flatMap(line -> ALARM.matcher(line).results())
                        .collect(Collectors.toMap(
                                alarm -> alarm.group(2), alarm -> alarm.group(1), (first, repeat) -> first))
                        .values())
                .containsExactlyInAnyOrderElementsOf(expected));
    }
}
