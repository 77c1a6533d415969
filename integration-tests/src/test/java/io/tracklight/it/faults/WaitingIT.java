package io.tracklight.it.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.tracklight.it.Command;
import io.tracklight.it.Tracklight;
import io.tracklight.state.StateFolder;
import io.tracklight.testkit.net.TcpProxy;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a run does about an input that lags, a server that never answers, and a journal that nobody reads. */
class WaitingIT {
    private static final int FAST_RECORDS = 600_000;
    private static final int SLOW_RECORDS = 1000;
    private static final String FROM_FILE = "\"className\": \"SingleTextFileReceiver\", \"filePath\": \"track.csv\"";

    @RegisterExtension
    final Tracklight tracklight = new Tracklight();

    /** Both files span the same ten minutes. */
    private void writeTrack(String name, int records) throws IOException {
        long step = 600_000 / records;
        tracklight.write(
                name + ".csv",
                IntStream.range(0, records)
                        .mapToObj(n -> name + n % 50 + "," + (1_700_000_000_000L + n * step) + ",0.5,0.5\n")
                        .collect(Collectors.joining()));
    }

    @Test
    void receiverThatIsAheadWaitsForTheOtherInputOfASortedMerge() throws Exception {
        writeTrack("fast", FAST_RECORDS);
        writeTrack("slow", SLOW_RECORDS);
        tracklight.write("fences.geojson", Fleet.fences());
        tracklight.write("merge.streaming", """
                {'sparkParameter': {'checkPointDir': 'state', 'interval': 600000}, 'stream': {'nodeDic': {
                  'Fast': {%1$s, 'filePath': 'fast.csv', 'nextNodes': ['Fence', 'Copy']},
                  'Slow': {%1$s, 'filePath': 'slow.csv', 'nextNodes': ['Fence'], 'readInterva': '1h', 'rowsOneTime': '${ROWS}'},
                  'Fence': {'className': 'GeoTaggerMapper', 'fenceID': 'code', 'fenceName': 'code', 'nextNodes': ['Merged'],
                    'connection': {'type': 'geojson', 'info': [{'server': 'fences.geojson'}]}},
                  'Copy': {%2$s, 'filePath': 'copy.csv'},
                  'Merged': {%2$s, 'filePath': 'merged.csv'}}}}""".formatted(
                        """
                        'className': 'SingleTextFileReceiver', 'reader': {'className': 'CSVFormatter'}, 'metadata': {
                          'idFieldName': 'id', 'timeFieldName': 'time', 'allowedLateness': '1s', 'fieldInfos': [
                            {'name': 'id', 'source': '0', 'nType': 'TEXT'}, {'name': 'time', 'source': '1', 'nType': 'DATETIME'},
                            {'name': 'x', 'source': '2', 'nType': 'DOUBLE'}, {'name': 'y', 'source': '3', 'nType': 'DOUBLE'}]}""", "'className': 'FileSender', 'formatter': {'className': 'CSVFormatter'}")
                .replace('\'', '"'));
        long inputBytes = Files.size(tracklight.folder().resolve("fast.csv"));
        Path copy = tracklight.folder().resolve("copy.csv");

        Command lagging = tracklight
                .start("run", "merge.streaming", "--set", "ROWS=1")
                .awaitThat(run ->
                        run.err().contains("waits for `Slow`") || copy.toFile().length() > inputBytes);
        lagging.signal("TERM").exitsWith(0);
        assertThat(Files.readAllLines(copy).size()).isLessThan(FAST_RECORDS / 2);

        tracklight.run("run", "merge.streaming", "--once", "--set", "ROWS=0").exitsWith(0);
        List<String> times = tracklight.linesOf("merged.csv").stream()
                .map(line -> line.split(",")[1])
                .toList();
        assertThat(times.size()).isEqualTo(FAST_RECORDS + SLOW_RECORDS);
        assertThat(times.stream().map(Instant::parse).toList()).isSorted();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Feed | "className": "SocketReceiver", "ipAddress": "127.0.0.1", "port": PORT
            Feed | "className": "SqlReceiver", "url": "jdbc:postgresql://127.0.0.1:PORT/fleet", "table": "t", "risingColumn": "n"
            Out  | "className": "SocketClientSender", "host": "127.0.0.1", "port": PORT
            """)
    void runOnceGivesUpOnAServerThatIsAway(String node, String keys) throws IOException {
        tracklight.write("track.csv", Fleet.csv(1, 100));
        tracklight.write("fences.geojson", Fleet.fences());
        String port = String.valueOf(TcpProxy.freePort());
        String away = keys.replace("PORT", port);
        boolean receives = node.equals("Feed");
        String model = Fleet.model(
                receives ? away : FROM_FILE,
                Map.of("Out", receives ? Fleet.fileSender("out.jsonl") : away),
                "\"giveUpAfter\": \"1s\"");
        tracklight.write(
                "fleet.streaming",
                keys.contains("Sql") ? model.replace("\"reader\": {\"className\": \"CSVFormatter\"},", "") : model);

        assertThat(tracklight
                        .run("run", "fleet.streaming", "--once")
                        .exitsWith(1)
                        .err()
                        .lines())
                .filteredOn(line -> line.startsWith("error:"))
                .singleElement()
                .asString()
                .contains("`" + node + "`", port, "gave up after 1 s", "tracklight.giveUpAfter");
    }

    @Test
    void journalOfARemovedReceiverIsNamedAndKept() throws Exception {
        tracklight.write("track.csv", "");
        tracklight.write("fences.geojson", Fleet.fences());
        int port = TcpProxy.freePort();
        Map<String, String> out = Map.of("Out", Fleet.fileSender("out.jsonl"));
        tracklight.write(
                "fleet.streaming", Fleet.model("\"className\": \"SocketServerReceiver\", \"port\": " + port, out, ""));
        Command first = tracklight.start("run", "fleet.streaming").awaitThat(run -> run.err()
                .contains(":" + port));
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            socket.getOutputStream().write(Fleet.csv(1, 100).getBytes(StandardCharsets.UTF_8));
        }
        first.awaitThat(run -> tracklight.folder().resolve("out.jsonl").toFile().length() > 0)
                .kill();

        tracklight.write("fleet.streaming", Fleet.model(FROM_FILE, out, "").replace("\"Feed\"", "\"Files\""));
        Path journal = tracklight.folder().resolve("state/fleet").resolve(StateFolder.journal("Feed"));
        for (int run = 0; run < 2; run++) {
            assertThat(tracklight
                            .run("run", "fleet.streaming", "--once")
                            .exitsWith(0)
                            .err())
                    .contains(
                            journal + " holds " + Files.size(journal.resolve("1")) + " bytes",
                            "no longer in the model");
        }
    }
}
