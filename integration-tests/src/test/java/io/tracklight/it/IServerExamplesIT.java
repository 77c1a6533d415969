package io.tracklight.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.tracklight.testkit.IServerHelp;
import io.tracklight.testkit.SharedData;
import io.tracklight.testkit.broker.EmbeddedActiveMq;
import io.tracklight.testkit.database.SearchServer;
import io.tracklight.testkit.kafka.KafkaBroker;
import io.tracklight.testkit.net.TcpProxy;
import io.tracklight.testkit.net.WebServer;
import io.tracklight.testkit.net.WebSocketServer;
import io.tracklight.testkit.storage.MiniHdfs;
import jakarta.jms.JMSContext;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Pattern;
import org.apache.activemq.ActiveMQConnectionFactory;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs every node example of iServer's help, side by side in one model, against real servers. Only addresses, a login
 * and the names in the fence file differ from the help.
 */
class IServerExamplesIT {
    private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();
    private static final String ROW = "7,116.4996,39.9844,a,b,0";
    private static final String LINE = ROW + "\n";
    private static final Pattern ELSEWHERE = Pattern.compile("192\\.168\\.|://(?!127\\.0\\.0\\.1:)|\\b(9527|8800)\\b");
    /** The first line that each example puts out, by its name in the help. */
    private static final Map<String, String> EXPECTED = Map.ofEntries(
            Map.entry("socketReceiver", ROW),
            Map.entry("multiSocketReceiver", ROW),
            Map.entry("socketServerReceiver", ROW),
            Map.entry("webSocketReceiver", ROW),
            Map.entry("textFileReceiver", ROW),
            Map.entry("TextFileReceiver", "1.5,2.5,007"),
            Map.entry("kafkaReceiver", ROW),
            Map.entry("httpReceiver", ROW),
            Map.entry("jmsReceiver", ROW),
            Map.entry("AQIReceiver", "1.5,2.5,Depot,57"),
            Map.entry("insertMapper", "7,232.9992,116.4996,39.9844,a,b,0"),
            Map.entry("deleteMapper", "7,116.4996,39.9844,0"),
            Map.entry("mapMaper", ROW),
            Map.entry("calculateMapper", "7,116.4996,39.9844,a,b,232.9992"),
            Map.entry("GeoFenceMapper", ROW + ",true,ENTER,1,LayerGroup#1"));

    @RegisterExtension
    final Tracklight tracklight = new Tracklight();

    private final Deque<AutoCloseable> opened = new ArrayDeque<>();
    private final List<String> broadcast = new CopyOnWriteArrayList<>();
    private final List<ServerSocket> feeds = new ArrayList<>();
    private int listeningPort;
    private WebServer web;
    private WebSocketServer pushing;
    private WebSocketServer listening;
    private KafkaBroker kafka;
    private EmbeddedActiveMq activeMq;
    private MiniHdfs hdfs;
    private SearchServer search;

    private <T extends AutoCloseable> T open(T server) {
        opened.push(server);
        return server;
    }

    @AfterEach
    void stopServers() throws Exception {
        for (AutoCloseable server : opened) {
            server.close();
        }
    }

    private void startServers(Path folder) throws Exception {
        for (int i = 0; i < 4; i++) {
            feeds.add(open(new ServerSocket(0, 1, LOOPBACK)));
            feeds.get(i).setSoTimeout(120_000);
        }
        web = open(new WebServer(exchange -> WebServer.answer(
                exchange, 200, exchange.getRequestURI().getPath().endsWith(".json") ? """
                        {"airQualityList": [{"location": {"x": 1.5, "y": 2.5}, "positionName": "Depot", "aqi": 57}]}""" : LINE)));
        pushing = open(new WebSocketServer(unused -> {}));
        listening = open(new WebSocketServer(broadcast::add));
        kafka = open(new KafkaBroker(Files.createDirectory(folder.resolve("kafka"))));
        kafka.createTopic("topic1", 1, Map.of());
        kafka.createTopic("topic2", 1, Map.of());
        activeMq = open(new EmbeddedActiveMq(folder.resolve("activemq")));
        hdfs = open(new MiniHdfs(Files.createDirectory(folder.resolve("hdfs"))));
        search = open(new SearchServer(
                SearchServer.Kind.ELASTICSEARCH_6, Tracklight.ROOT.resolve("connectors/target/servers"), true));
        listeningPort = TcpProxy.freePort();
    }

    private String local(IServerHelp.Example example) {
        String json = example.json();
        String here = "127.0.0.1:";
        return switch (example.type()) {
            case "SocketReceiver" -> json.replace("9527", "" + feeds.get(0).getLocalPort());
            case "MultiSocketReceiver" ->
                json.replace("192.168.1.1:9527", here + feeds.get(1).getLocalPort())
                        .replace("192.168.1.1:9528", here + feeds.get(2).getLocalPort())
                        .replace("192.168.1.2:9527", here + feeds.get(3).getLocalPort());
            case "SocketServerReceiver" -> json.replace("9527", "" + listeningPort);
            case "WebSocketReceiver" -> json.replace("192.168.1.1:9527", here + pushing.port());
            case "TextFileReceiver" -> json.replace("hdfs:///", hdfs.url(""));
            case "KafkaReceiver" -> json.replaceAll("192\\.168\\.1\\.\\d:9092", kafka.servers());
            case "HttpReceiver" -> json.replaceFirst("https?://[^/]+", web.url());
            case "JMSReceiver" ->
                json.replace("192.168.1.1", "127.0.0.1")
                        .replace("9527", "" + activeMq.port())
                        .replace("\"user\"", '"' + EmbeddedActiveMq.USER + '"')
                        .replace("\"password\",", '"' + EmbeddedActiveMq.PASSWORD + "\",");
            case "GeoTaggerMapper" -> json.replace("airports_40", "building").replace("\"NAME\"", "\"LinkName\"");
            case "WebSocketClientSender" -> json.replaceFirst("127\\.0\\.0\\.1(:8800)?", here + listening.port());
            case "EsAppendSender" -> json.replace("192.168.168.33", here + search.port());
            default -> json;
        };
    }

    /** Mappers and senders read one file, and receivers and mappers each write one that has their name. */
    private String model(List<IServerHelp.Example> examples) {
        List<String> nodes = new ArrayList<>();
        nodes.add("\"feed\": {" + IServerHelp.READING
                + "\"className\": \"SingleTextFileReceiver\", \"filePath\": \"in.csv\"}");
        for (IServerHelp.Example example : examples) {
            String name = example.json().replaceFirst("(?s).*\"name\" *: *\"(\\w+)\".*", "$1");
            String input = example.family().equals("receiver") ? "" : "\"prevNodes\": [\"feed\"],";
            nodes.add("\"" + name + "\": {" + input + local(example).substring(1));
            if (!example.family().equals("sender")) {
                nodes.add("""
                        "%1$s-out": {"className": "FileSender", "prevNodes": ["%1$s"], "filePath": "%1$s.csv",
                          "formatter": {"className": "CSVFormatter"}}""".formatted(name));
            }
        }
        return "{\"sparkParameter\": {\"interval\": 500}, \"stream\": {\"nodeDic\": {" + String.join(",\n", nodes)
                + "}}}";
    }

    private void publish() throws Exception {
        try (FileSystem files = FileSystem.newInstance(URI.create(hdfs.url("")), new Configuration());
                OutputStream file = files.create(new org.apache.hadoop.fs.Path("/data/a.csv"))) {
            file.write(LINE.getBytes(UTF_8));
        }
        try (JMSContext jms = new ActiveMQConnectionFactory("tcp://127.0.0.1:" + activeMq.port()).createContext()) {
            jms.createProducer().send(jms.createQueue("data"), LINE);
        }
        for (ServerSocket feed : feeds) {
            open(feed.accept()).getOutputStream().write(LINE.getBytes(UTF_8));
        }
        open(new Socket(LOOPBACK, listeningPort)).getOutputStream().write(LINE.getBytes(UTF_8));
        WebSocketServer.send(pushing.nextClient(), LINE);
    }

    @Test
    void everyExampleRuns(@TempDir Path folder) throws Exception {
        List<IServerHelp.Example> examples = IServerHelp.examples();
        startServers(folder);
        String model = model(examples);
        assertThat(model).doesNotContainPattern(ELSEWHERE);
        tracklight.write("help.streaming", model);
        tracklight.write("in.csv", LINE);
        Path data = tracklight
                .write("data/test.json", "{\"lon\": 1.5, \"lat\": 2.5, \"mbbh\": \"007\"}\n")
                .getParent();
        tracklight.environment().putAll(Map.of("TRACKLIGHT_PLUGINS", "hdfs", "HADOOP_CONF_DIR", ""));

        Command run = tracklight
                .start(
                        "run",
                        "help.streaming",
                        "--map-path=G:\\QQRev=" + data,
                        "--map-path=Z:\\airport.udb=" + SharedData.path("format/udb-samples/bounds.udb"))
                .awaitThat(command -> command.err().contains("127.0.0.1:" + listeningPort));
        publish();

        await().atMost(Duration.ofMinutes(2))
                .dontCatchUncaughtExceptions()
                .pollInterval(Duration.ofMillis(500))
                .ignoreExceptions()
                .untilAsserted(() -> {
                    // The example starts at the topic's end, whenever it has found that.
                    kafka.produce("topic2", 0, List.of(LINE));
                    Map<String, String> firstLines = new HashMap<>();
                    for (String node : EXPECTED.keySet()) {
                        tracklight.linesOf(node + ".csv").stream()
                                .findFirst()
                                .ifPresent(line -> firstLines.put(node, line));
                    }
                    assertThat(firstLines).as("%s", run).containsExactlyInAnyOrderEntriesOf(EXPECTED);
                    assertThat(tracklight.linesOf("multiSocketReceiver.csv")).hasSize(3);
                    assertThat(run.lines()).containsExactly(ROW);
                    assertThat(broadcast).hasSize(2).allMatch(feature -> feature.contains("[116.4996,39.9844]"));
                    assertThat(search.call("POST", "aircondition/test1/_search", ""))
                            .contains("116.4996");
                });
        assertThat(run.signal("TERM").exitsWith(0).err()).contains(" 0 rejected");
        assertThat(examples).hasSize(EXPECTED.size() + 4);
    }
}
