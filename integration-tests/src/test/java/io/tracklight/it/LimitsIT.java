package io.tracklight.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tracklight.it.faults.Fleet;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.net.SocketException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Input past a limit is refused quickly and clearly, under a small heap. */
class LimitsIT {
    private static final String FILE = "\"className\": \"SingleTextFileReceiver\", \"filePath\": \"track.csv\"";
    private static final Map<String, String> CONSOLE = Map.of("Out", "\"className\": \"ConsoleSender\"");
    private static final byte[] GOOD = "bus,0,0.5,0.5,9\n".getBytes(UTF_8);
    private static final byte[] MEGABYTE = "x".repeat(1 << 20).getBytes(UTF_8);

    @RegisterExtension
    final Tracklight tracklight = new Tracklight();

    @BeforeEach
    void shrinkHeap() throws IOException {
        tracklight.environment().merge("TRACKLIGHT_OPTS", " -Xmx128m -Xmn32m", String::concat);
        tracklight.write("fences.geojson", Fleet.fences());
    }

    private Command start(String model, String... options) throws IOException {
        tracklight.write("fleet.streaming", model);
        return tracklight.start(List.of("run", "fleet.streaming"), options);
    }

    private Path letters() {
        return tracklight.folder().resolve("state/fleet.rejected.jsonl");
    }

    @Test
    void aLineLargerThanTheHeapIsOneDeadLetter() throws IOException {
        try (OutputStream track = Files.newOutputStream(tracklight.folder().resolve("track.csv"))) {
            track.write(GOOD);
            for (int i = 0; i < 200; i++) {
                track.write(MEGABYTE);
            }
            track.write('\n');
            track.write(GOOD);
        }

        Command run = start(Fleet.model(FILE, CONSOLE, ""), "--once").exitsWith(0);

        assertThat(run.lines()).hasSize(2);
        assertThat(Files.readAllLines(letters()))
                .singleElement()
                .asString()
                .contains("track.csv line 2", "`maxRecordSize`");
    }

    @Test
    void anEndlessLineCostsItsConnectionAndNothingElse() throws Exception {
        Command run = start(Fleet.model("\"className\": \"SocketServerReceiver\", \"port\": 0", CONSOLE, ""));
        try (Socket endless = connect(run);
                Socket other = connect(run)) {
            assertThatThrownBy(() -> {
                        for (int i = 0; i < 2000; i++) {
                            endless.getOutputStream().write(MEGABYTE);
                        }
                    })
                    .isInstanceOf(SocketException.class);
            other.getOutputStream().write(GOOD);
            run.awaitThat(command -> command.lines().size() == 1);
        }

        assertThat(run.signal("TERM").exitsWith(0).err()).contains("a record that does not end");
        assertThat(Files.readAllLines(letters())).hasSize(1);
    }

    private static Socket connect(Command run) throws IOException {
        Pattern listening = Pattern.compile("127\\.0\\.0\\.1:(\\d+)");
        run.awaitThat(command -> listening.matcher(command.err()).find());
        String port =
                listening.matcher(run.err()).results().findFirst().orElseThrow().group(1);
        return new Socket(InetAddress.getLoopbackAddress(), Integer.parseInt(port));
    }

    @Test
    void aSmallJournalIsTrimmedAsItFillsAndLosesNothing() throws Exception {
        int records = 150_000;
        String model = Fleet.model(
                "\"className\": \"SocketServerReceiver\", \"port\": 0",
                Map.of("Out", Fleet.fileSender("/dev/null")),
                "\"maxJournalSize\": \"1MB\"");
        Command run = start(model, "--once", "--set", "INTERVAL=1h");

        try (Socket client = connect(run)) {
            client.getOutputStream().write(Fleet.csv(1, records).getBytes(UTF_8));
        }

        assertThat(run.exitsWith(0).err()).contains("150,000 read");
        assertThat(Tracklight.filesIn(tracklight.folder()).stream()
                        .filter(file -> file.contains("journals"))
                        .mapToLong(file ->
                                tracklight.folder().resolve(file).toFile().length())
                        .sum())
                .isLessThan(1_200_000);
    }

    @Test
    void fullDeadLettersHoldALiveRunBackUntilTheyAreMoved() throws Exception {
        tracklight.write("track.csv", "bus,0,0.5,0.5,fast\n".repeat(3000) + new String(GOOD, UTF_8));
        String model = Fleet.model(FILE, CONSOLE, "\"maxDeadLettersSize\": \"200KB\"");
        Command run = start(model).awaitThat(command -> command.err().contains("`tracklight.maxDeadLettersSize`"));

        Path moved = Files.move(letters(), tracklight.folder().resolve("moved.jsonl"));

        run.awaitThat(command -> command.lines().size() == 1).signal("TERM").exitsWith(0);
        assertThat(Files.readAllLines(moved).size()
                        + Files.readAllLines(letters()).size())
                .isEqualTo(3000);
        Command once = start(model, "--once", "--fresh");
        assertThat(once.exitsWith(1).err()).contains("`tracklight.maxDeadLettersSize`");
    }

    @Test
    void whatOverlappingFencesMultiplyDoesNotPileUpBeforeASender() throws IOException {
        String fence = """
                {"type": "Feature", "properties": {"code": "%d"},
                 "geometry": {"type": "Polygon", "coordinates": [[[0, 0], [1, 0], [1, 1], [0, 1], [0, 0]]]}}""";
        tracklight.write(
                "fences.geojson",
                IntStream.range(0, 200).mapToObj(fence::formatted).collect(Collectors.joining("\n")));
        tracklight.write("track.csv", new String(GOOD, UTF_8).repeat(50_000));
        // Each of four senders has the work of its own, so together they fall behind.
        Map<String, String> senders = Stream.of("A", "B", "C", "D")
                .collect(Collectors.toMap(name -> name, name -> Fleet.fileSender("/dev/null")));

        Command run = start(Fleet.model(FILE, senders, "").replace(", \"eventIdFieldName\": \"event\"", ""), "--once");

        assertThat(run.exitsWith(0).err()).contains("50,000 read, 40,000,000 written");
    }

    @Test
    void aDeepExpressionIsRefusedUntilItsLimitIsRaised() throws IOException {
        tracklight.write("track.csv", new String(GOOD, UTF_8));
        String deep = "abs(".repeat(390) + "[speed]" + ")".repeat(390) + " > 5";

        Command refused = start(Fleet.model(FILE, CONSOLE, "").replace("[speed] > 5", deep), "--once")
                .exitsWith(1);
        Command raised =
                start(Fleet.model(FILE, CONSOLE, "\"maxExpressionDepth\": 400").replace("[speed] > 5", deep), "--once");

        assertThat(refused.err()).contains("`tracklight.maxExpressionDepth`");
        assertThat(raised.exitsWith(0).lines()).hasSize(1);
    }
}
