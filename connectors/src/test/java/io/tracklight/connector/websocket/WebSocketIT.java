package io.tracklight.connector.websocket;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.tracklight.connector.Running;
import io.tracklight.node.ReceiverType;
import io.tracklight.node.SenderType;
import io.tracklight.testkit.RecordingOutput;
import io.tracklight.testkit.RecordingTask;
import io.tracklight.testkit.contract.Downstream;
import io.tracklight.testkit.contract.DrivenReceiver;
import io.tracklight.testkit.contract.DrivenSender;
import io.tracklight.testkit.contract.Proxied;
import io.tracklight.testkit.contract.ReceiverContract;
import io.tracklight.testkit.contract.SenderContract;
import io.tracklight.testkit.contract.Upstream;
import io.tracklight.testkit.net.Certificates;
import io.tracklight.testkit.net.TcpProxy;
import io.tracklight.testkit.net.WebServer;
import io.tracklight.testkit.net.WebSocketServer;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.jetty.websocket.api.Callback;
import org.eclipse.jetty.websocket.api.Session;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class WebSocketIT {
    private static final String SERVICE = "/iserver/services/buses/dataflow";

    private final RecordingTask node = new RecordingTask();
    private final List<String> heard = Collections.synchronizedList(new ArrayList<>());
    private WebSocketServer server;

    private final class Service extends Proxied implements Upstream, Downstream {
        private volatile Session client;

        Service() throws IOException {
            super(server.port());
        }

        @Override
        public String keys() {
            return "'url': 'ws://" + proxy.address() + "/feed'";
        }

        @Override
        public void publish(List<String> lines) throws InterruptedException {
            if (client == null) {
                client = server.nextClient();
            }
            lines.forEach(line -> WebSocketServer.send(client, line));
        }

        @Override
        public void disconnected() {
            client = null;
        }

        @Override
        public boolean redelivers() {
            return false;
        }

        @Override
        public List<String> received() {
            return List.copyOf(heard);
        }

        @Override
        public Optional<String> refusedValue() {
            return Optional.of("x".repeat(WebSocketServer.LARGEST_MESSAGE));
        }
    }

    @BeforeEach
    void startServer() throws Exception {
        server = new WebSocketServer(heard::add);
    }

    @AfterEach
    void stopServer() throws IOException {
        server.close();
    }

    @Nested
    class Receiving extends ReceiverContract {
        @Override
        protected ReceiverType type() {
            return new WebSocketReceiver();
        }

        @Override
        protected Upstream upstream(Path folder) throws IOException {
            return new Service();
        }
    }

    @Nested
    class Sending extends SenderContract {
        @Override
        protected SenderType type() {
            return new WebSocketClientSender();
        }

        @Override
        protected Downstream downstream(Path folder) throws IOException {
            return new Service();
        }
    }

    private static String url(int port, String path) {
        return "'url': 'ws://127.0.0.1:" + port + path + "'";
    }

    private DrivenReceiver receiver(String keys) throws IOException {
        return Running.receiver(new WebSocketReceiver(), keys, node);
    }

    @Test
    void dataFlowGetsTheTokenAndAFilterAndItsAcknowledgementIsNotData() throws Exception {
        String keys = url(server.port(), SERVICE + "/subscribe")
                + ", 'token': 'a/b', 'reader': {'className': 'GeoJsonFormatter'},"
                + " 'metadata': {'featureType': 'TABULAR', 'fieldInfos': [{'name': 'id', 'source': 'id', 'nType': 'TEXT'},"
                + " {'name': 'value', 'source': 'value', 'nType': 'TEXT'}]}";
        try (DrivenReceiver receiver = Running.receiver(new WebSocketReceiver(), keys, RecordingTask.runningOnce())) {
            Session client = server.nextClient();
            Running.soon(() ->
                    assertThat(List.copyOf(heard)).singleElement().asString().startsWith("{'filterParam':"));
            assertThat(client.getUpgradeRequest().getParameterMap()).containsEntry("token", List.of("a/b"));
            WebSocketServer.send(client, "{\"filterParam\":{\"geometry\":null}}");
            WebSocketServer.send(
                    client, "{\"type\":\"Feature\",\"properties\":{\"id\":\"a\",\"value\":\"filterParam\"}}");
            client.close();

            Running.soon(() -> assertThat(receiver.isFinished()).isTrue());
            assertThat(receiver.lines()).containsExactly("a,filterParam");
            assertThat(receiver.rejected()).isEmpty();
        }
    }

    @Test
    void fragmentsAreJoinedAroundAPingAndBytesThatAreNoTextCostOneRecord() throws Exception {
        try (DrivenReceiver receiver = receiver(url(server.port(), "/") + ", 'subscribeMessage': 'hello'")) {
            Session client = server.nextClient();
            Callback.Completable.with(sent -> client.sendPartialText("a,", false, sent))
                    .join();
            Callback.Completable.with(sent -> client.sendPing(ByteBuffer.allocate(3), sent))
                    .join();
            Callback.Completable.with(sent -> client.sendPartialText("1", true, sent))
                    .join();
            Callback.Completable.with(sent -> client.sendBinary(ISO_8859_1.encode("b,é\nc,3"), sent))
                    .join();

            Running.soon(() -> assertThat(receiver.lines()).containsExactly("a,1", "c,3"));
            assertThat(receiver.rejected()).hasSize(1);
            Running.soon(() -> assertThat(List.copyOf(heard)).containsExactly("hello"));
        }
    }

    @Test
    void messagesOfEveryLengthClassSurviveBothWays() throws Exception {
        List<String> lines = IntStream.of(3, 125, 126, 127, 65_535, 65_536, 200_000)
                .mapToObj(length -> "a," + "x".repeat(length - 2))
                .toList();
        try (DrivenReceiver receiver = receiver(url(server.port(), "/"))) {
            Session client = server.nextClient();
            lines.forEach(line -> WebSocketServer.send(client, line));
            Running.soon(() -> assertThat(receiver.lines().equals(lines)).isTrue());
        }
        try (DrivenSender sender = Running.sender(new WebSocketClientSender(), url(server.port(), "/"), node)) {
            sender.send(lines);
            sender.checkpoint();
            assertThat(heard.equals(lines)).isTrue();
        }
    }

    @Test
    void messagePastTheLimitCostsTheConnectionAndNothingBeforeIt() throws Exception {
        try (DrivenReceiver receiver = receiver(url(server.port(), "/") + ", 'maxMessageSize': 10")) {
            Session first = server.nextClient();
            WebSocketServer.send(first, "a,1");
            WebSocketServer.send(first, "b,123456789");
            WebSocketServer.send(server.nextClient(), "c,3");

            Running.soon(() -> assertThat(receiver.lines()).containsExactly("a,1", "c,3"));
            Running.warns(node, "more than 10 bytes, the limit set by `maxMessageSize`");
        }
    }

    @Test
    void recordsThatAreTooLargeForTheServerCostNoOtherAndRepeatNone() throws Exception {
        List<String> large = Stream.of(1, 20)
                .map(times -> "large," + "x".repeat(times * WebSocketServer.LARGEST_MESSAGE))
                .toList();
        String wide = "c," + "北".repeat(1000);
        try (DrivenSender sender = Running.sender(new WebSocketClientSender(), url(server.port(), "/"), node)) {
            sender.send(List.of("a,1"));
            sender.send(List.of(large.get(0), "b,2", wide, large.get(1), "d,4", large.get(0)));
            sender.send(List.of("e,5"));
            sender.checkpoint();
            assertThat(heard).containsExactly("a,1", "b,2", wide, "d,4", "e,5");
            assertThat(sender.rejected())
                    .extracting(RecordingOutput.Rejected::place)
                    .containsExactly("test line 2", "test line 5", "test line 7");
            assertThat(node.warnings()).isEmpty();
        }
    }

    @Test
    void quietServerIsPingedAndASilentOneGivenUp() throws Exception {
        try (TcpProxy proxy = new TcpProxy(server.port());
                DrivenReceiver receiver = receiver(url(proxy.port(), "/") + ", 'timeout': 900")) {
            Running.soon(() -> assertThat(node.infos()).isNotEmpty());
            long connected = proxy.bytesPassed();
            Running.soon(() -> assertThat(proxy.bytesPassed()).isGreaterThan(connected));

            proxy.stall();
            Running.warns(node, "it answered no ping in time (`timeout`)");
        }
    }

    @Test
    void recordsThatASilentServerNeverReadAreSentAgain() throws Exception {
        try (TcpProxy proxy = new TcpProxy(server.port());
                DrivenSender sender = Running.sender(
                        new WebSocketClientSender(), url(proxy.port(), "/") + ", 'timeout': 900", node)) {
            proxy.stall();
            Future<?> checkpoint = Running.beside(() -> {
                sender.send(List.of("a,1"));
                sender.checkpoint();
            });
            Running.warns(node, "in time");
            proxy.cut();
            proxy.restore();

            checkpoint.get();
            assertThat(heard).contains("a,1");
        }
    }

    @Test
    void wrongTokenAndAPlainWebServerAreSaidInOneLine() throws IOException {
        try (DrivenReceiver refused = receiver(url(server.port(), "/feed?token=wrong"));
                WebServer plain = new WebServer(exchange -> WebServer.answer(exchange, 200, "hello"));
                DrivenReceiver misled = receiver(url(plain.port(), "/"))) {
            Running.warns(node, "/feed answered 401 Unauthorized; check the credentials");
            Running.warns(node, "answers, but not as a WebSocket");
        }
    }

    @Test
    void binaryMessagesGoOverTls(@TempDir Path folder) throws Exception {
        Certificates certificates = new Certificates(folder);
        try (WebSocketServer secure = new WebSocketServer(heard::add, certificates.serverContext());
                DrivenSender sender = Running.sender(
                        new WebSocketClientSender(),
                        "'path': 'wss://localhost:" + secure.port() + "', 'binary': true, "
                                + Running.trusting(certificates),
                        node)) {
            sender.send(List.of("a,1"));
            sender.checkpoint();

            assertThat(heard).containsExactly("binary a,1");
        }
    }
}
