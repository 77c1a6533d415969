package io.tracklight.it.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.tracklight.it.Command;
import io.tracklight.it.Tracklight;
import io.tracklight.testkit.Prerequisite;
import io.tracklight.testkit.broker.Mosquitto;
import io.tracklight.testkit.contract.Lines;
import io.tracklight.testkit.net.TcpProxy;
import io.tracklight.testkit.net.WebServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** {@code kill -9} of the nodes whose promise rests on more than a checkpoint. */
class MessagingCrashIT {
    private static final String CSV = "{'className': 'CSVFormatter'}";
    private static final String FROM_FILE = """
            'className': 'SingleTextFileReceiver', 'filePath': 'in.csv', 'reader': %s, 'metadata': {'fieldInfos': [
              {'name': 'id', 'source': '0', 'nType': 'TEXT'}, {'name': 'n', 'source': '1', 'nType': 'INT32'}]}""".formatted(CSV);

    @RegisterExtension
    final Tracklight tracklight = new Tracklight();

    /** No checkpoint comes before the end. */
    private String model(String name, String from, String to) throws IOException {
        return tracklight
                .write(name + ".streaming", """
                {'version': 9000, 'sparkParameter': {'checkPointDir': 'state', 'interval': 600000},
                 'stream': {'nodeDic': {'from': {%s, 'nextNodes': ['to']}, 'to': {%s, 'formatter': %s}}}}""".formatted(from, to, CSV).replace('\'', '"'))
                .toString();
    }

    private List<String> input(int count) throws IOException {
        List<String> lines =
                IntStream.range(0, count).mapToObj(n -> "bus" + n % 7 + "," + n).toList();
        tracklight.write("in.csv", Lines.text(lines));
        return lines;
    }

    @Test
    void killedMqttReceiverLosesAndRepeatsNothing(@TempDir Path brokerFolder) throws Exception {
        Prerequisite.require("Mosquitto", Mosquitto.isInstalled());
        List<String> lines = input(5000);
        Path out = tracklight.folder().resolve("out.csv");
        try (Mosquitto broker = new Mosquitto(brokerFolder);
                TcpProxy proxy = new TcpProxy(broker.port())) {
            String url = "'url': 'mqtt://127.0.0.1:" + broker.port() + "'";
            String publishing = model("publish", FROM_FILE, "'className': 'MqttSender', 'topic': '[id]', " + url);
            String receiving = model(
                    "receive",
                    """
                    'className': 'MqttReceiver', 'topic': '+', %s, 'reader': %s, 'metadata': {'fieldInfos': [
                      {'name': 'id', 'attribute': 'topic', 'nType': 'TEXT'}, {'name': 'n', 'source': '1', 'nType': 'INT32'}]}""".formatted("'url': 'mqtt://" + proxy.address() + "'", CSV),
                    "'className': 'FileSender', 'filePath': 'out.csv'");
            assertThat(tracklight.run("check", receiving).exitsWith(0).out()).contains("counts once");

            Command first = tracklight.start("run", receiving).awaitThat(run -> run.err()
                    .contains("connected to"));
            proxy.deafenServer();
            Command publisher = tracklight.start("run", publishing, "--once");
            first.awaitThat(run -> out.toFile().length() > 0).kill();
            publisher.exitsWith(0);
            proxy.cut();
            proxy.restore();
            Files.delete(out);
            Command second = tracklight.start("run", receiving);

            await().atMost(Duration.ofMinutes(2))
                    .until(() -> Files.exists(out) && Files.readString(out).endsWith(",4999\n"));
            second.signal("TERM").exitsWith(0);
            List<String> written = Files.readAllLines(out);
            assertThat(written).isEqualTo(lines);
        }
    }

    @Test
    void killedSmsSenderRepeatsOnlyTheUnansweredMessageAndKeepsItsCount() throws Exception {
        input(10);
        List<String> texts = new CopyOnWriteArrayList<>();
        try (WebServer gateway = new WebServer(exchange -> {
            texts.add(WebServer.body(exchange).replaceAll(".*smsText=", ""));
            if (texts.size() != 4) {
                WebServer.answer(exchange, 200, "1");
            }
        })) {
            String model = model("alerts", FROM_FILE, """
                    'className': 'SMSSender', 'url': '%s', 'user': 'fleet', 'apiKey': 'secret', 'phoneNumbers': ['123'],
                    'sendLimit': 6, 'text': '[n]', 'timeout': '10m'""".formatted(gateway.url()));

            tracklight
                    .start("run", model, "--once")
                    .awaitThat(run -> texts.size() == 4)
                    .kill();
            assertThat(tracklight.run("run", model, "--once").exitsWith(0).err())
                    .contains("4 rejected");
            assertThat(texts).containsExactly("0", "1", "2", "3", "3", "4", "5");

            tracklight.run("run", model, "--once", "--fresh").exitsWith(0);
            assertThat(texts).hasSize(7 + 6);
        }
    }
}
