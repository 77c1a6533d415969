package io.tracklight.connector.mqtt;

import static io.tracklight.connector.Running.soon;
import static io.tracklight.connector.Running.warns;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.hivemq.client.mqtt.datatypes.MqttQos;
import io.tracklight.connector.Running;
import io.tracklight.node.ReceiverType;
import io.tracklight.node.SenderType;
import io.tracklight.testkit.Planning;
import io.tracklight.testkit.Prerequisite;
import io.tracklight.testkit.RecordingOutput;
import io.tracklight.testkit.RecordingTask;
import io.tracklight.testkit.broker.Mosquitto;
import io.tracklight.testkit.contract.Downstream;
import io.tracklight.testkit.contract.DrivenReceiver;
import io.tracklight.testkit.contract.DrivenSender;
import io.tracklight.testkit.contract.Lines;
import io.tracklight.testkit.contract.Proxied;
import io.tracklight.testkit.contract.ReceiverContract;
import io.tracklight.testkit.contract.SenderContract;
import io.tracklight.testkit.contract.Upstream;
import io.tracklight.testkit.net.Certificates;
import io.tracklight.testkit.net.TcpProxy;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(180)
@SuppressWarnings("NullAway.Init") // Set before the tests.
class MqttIT {
    private static Mosquitto broker;

    private final RecordingTask task = new RecordingTask();
    private final String topic = "t" + UUID.randomUUID();

    @AutoClose
    private final Client client = new Client(broker.port());

    @BeforeAll
    static void startBroker(@TempDir Path folder) throws Exception {
        Prerequisite.require("Mosquitto", Mosquitto.isInstalled());
        broker = new Mosquitto(folder);
    }

    @AfterAll
    static void stopBroker() {
        if (broker != null) {
            broker.close();
        }
    }

    private class Topic extends Proxied implements Upstream, Downstream {
        private final String keys;

        Topic(String keys) throws IOException {
            super(broker.port());
            this.keys = keys;
        }

        @Override
        public String keys() {
            return at(proxy.port()) + keys;
        }

        @Override
        public void publish(List<String> lines) {
            client.publish(topic, MqttQos.AT_LEAST_ONCE, false, lines);
        }

        @Override
        public boolean redelivers() {
            return true;
        }

        @Override
        public boolean awaitsAcknowledgements() {
            return true;
        }

        @Override
        public List<String> received() {
            return client.payloads();
        }

        @Override
        public Optional<String> refusedValue() {
            return Optional.of("x".repeat(Mosquitto.LARGEST_PACKET));
        }
    }

    private String at(int port) {
        return "'url': '127.0.0.1', 'port': " + port + ", 'topic': '" + topic + "', ";
    }

    @Nested
    class Receiving extends ReceiverContract {
        String version() {
            return "5";
        }

        @Override
        protected ReceiverType type() {
            return new MqttReceiver();
        }

        @Override
        protected Upstream upstream(Path folder) throws IOException {
            Client.leaveSession(broker.port(), topic, topic);
            return new Topic("'version': '" + version() + "', 'clientId': '" + topic + "'");
        }
    }

    @Nested
    class ReceivingInVersion3 extends Receiving {
        @Override
        String version() {
            return "3.1.1";
        }
    }

    @Nested
    class ReceivingNeuronUploads extends ReceiverContract {
        @Override
        protected ReceiverType type() {
            return new NeuronReceiver();
        }

        @Override
        protected Upstream upstream(Path folder) throws IOException {
            Client.leaveSession(broker.port(), topic, topic);
            return new Topic("""
                    'clientId': '%s', 'reader': {'className': 'JsonFormatter'}, 'metadata': {'fieldInfos': [
                      {'name': 'id', 'source': 'node', 'nType': 'TEXT'},
                      {'name': 'value', 'source': 'values.v', 'nType': 'TEXT'}]}""".formatted(topic)) {
                @Override
                public void publish(List<String> lines) {
                    // The quotes of the bad line break its upload.
                    super.publish(lines.stream()
                            .map(line -> line.replaceFirst("(.*?),(.*)", """
                            {"timestamp": 1, "node": "$1", "group": "g", "values": {"v": "$2"}}"""))
                            .toList());
                }
            };
        }
    }

    @Nested
    class Sending extends SenderContract {
        String version() {
            return "5";
        }

        @Override
        protected SenderType type() {
            return new MqttSender();
        }

        @Override
        protected Downstream downstream(Path folder) throws IOException {
            client.subscribe(topic);
            return new Topic("'version': '" + version() + "'");
        }
    }

    @Nested
    class SendingInVersion3 extends Sending {
        @Override
        String version() {
            return "3.1.1";
        }
    }

    private DrivenReceiver subscribed(ReceiverType type, String keys) throws IOException {
        int before = task.infos().size();
        DrivenReceiver receiver = Running.receiver(type, keys, task);
        soon(() -> assertThat(task.infos()).as("warnings: %s", task.warnings()).hasSizeGreaterThan(before));
        return receiver;
    }

    private DrivenReceiver subscribed(String keys) throws IOException {
        return subscribed(new MqttReceiver(), "'url': 'mqtt://127.0.0.1:" + broker.port() + "', " + keys);
    }

    @Test
    void wildcardsMatchAndTheTopicIsAField() throws IOException {
        try (DrivenReceiver receiver = subscribed("""
                'topics': ['%s/+/position', '%1$s/depot/#'], 'metadata': {'fieldInfos': [
                  {'name': 'topic', 'attribute': 'topic', 'nType': 'TEXT'},
                  {'name': 'id', 'expression': 'substring([topic], 38)', 'nType': 'TEXT'},
                  {'name': 'value', 'source': '0', 'nType': 'TEXT'}]}""".formatted(topic))) {
            client.publish(topic + "/bus7/position", "a\nb");
            client.publish(topic + "/bus7/fuel", "not wanted");
            client.publish(topic + "/depot/北京/1", "c");

            soon(() ->
                    assertThat(receiver.lines()).containsExactly("bus7/position,a", "bus7/position,b", "depot/北京/1,c"));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"5", "3.1.1"})
    void sessionOutlastsARunAndRetainedMessageComesOnce(String version) throws IOException {
        String keys = "'topic': '" + topic + "', 'version': '" + version + "'";
        client.publish(topic, MqttQos.AT_LEAST_ONCE, true, List.of("a,retained"));
        try (DrivenReceiver receiver = subscribed(keys)) {
            soon(() -> assertThat(receiver.lines()).containsExactly("a,retained"));
            receiver.close();
            client.publish(topic, "b,while away");
            receiver.start();
            soon(() -> assertThat(task.infos()).hasSize(2));
            client.publish(topic, "c,later");

            soon(() -> assertThat(receiver.lines()).containsExactly("a,retained", "b,while away", "c,later"));
            assertThat(receiver.rejected()).isEmpty();
        }
    }

    @Test
    void retainedMessagesThatACrashKeptFromTheJournalAreReadAfterIt() throws IOException {
        // More than the mailbox holds, so that most are still on their way when the node has subscribed again.
        List<String> lines = Lines.numbered("x".repeat(20_000), 0, 300);
        for (int i = 0; i < lines.size(); i++) {
            client.publish(topic + "/" + i, MqttQos.AT_LEAST_ONCE, true, lines.subList(i, i + 1));
        }
        String keys = "'url': '127.0.0.1:" + broker.port() + "', 'topic': '" + topic + "/#'";
        try (DrivenReceiver receiver = DrivenReceiver.of(
                Lines.receiver(Planning.here(), new MqttReceiver(), keys).plan(), task)) {
            receiver.hold(true);
            receiver.start();
            soon(() -> assertThat(task.infos()).isNotEmpty());
            receiver.crash();
            receiver.hold(false);
            receiver.start();
            soon(() -> assertThat(task.infos()).hasSize(2));
            client.publish(topic + "/later", "z,later");

            soon(() -> assertThat(receiver.lines().contains("z,later")).isTrue());
            assertThat(receiver.lines().stream().distinct().count()).isEqualTo(lines.size() + 1);
        }
    }

    @Test
    void topicThatLeavesTheModelStopsDelivering() throws IOException {
        subscribed("'topic': '" + topic + "/old'").close();

        try (DrivenReceiver receiver = subscribed("'topic': '" + topic + "/new'")) {
            client.publish(topic + "/old", "a,old");
            client.publish(topic + "/new", "b,new");

            soon(() -> assertThat(receiver.lines()).containsExactly("b,new"));
        }
    }

    @Test
    void sessionThatTheBrokerHasDroppedIsReported() throws IOException {
        subscribed("'topic': '" + topic + "', 'sessionExpiry': 0").close();

        subscribed("'topic': '" + topic + "'").close();

        warns(task, "has not kept the session");
    }

    @Test
    void messagesWithoutAcknowledgementWaitForAHeldStream() throws IOException {
        List<String> lines = Lines.numbered("a", 0, 12_000);
        try (DrivenReceiver receiver = subscribed("'topic': '" + topic + "'")) {
            receiver.hold(true);
            client.publish(topic, MqttQos.AT_MOST_ONCE, false, lines);
            client.publish(topic + "/answered", "so the broker has had them all");
            receiver.hold(false);

            soon(() -> assertThat(receiver.lines()).hasSameSizeAs(lines));
            assertThat(receiver.lines()).isEqualTo(lines);
        }
    }

    @Test
    void backlogThatOutgrowsTheMailboxIsReadInOneConnection() throws IOException {
        List<String> lines = Lines.numbered("x".repeat(1000), 0, 4000);
        subscribed("'topic': '" + topic + "'").close();
        client.publish(topic, MqttQos.AT_LEAST_ONCE, false, lines);

        try (DrivenReceiver receiver = subscribed("'topic': '" + topic + "'")) {
            soon(() -> assertThat(receiver.lines().size()).isEqualTo(lines.size()));
            assertThat(task.warnings()).isEmpty();
        }
    }

    @Test
    void backlogThatOutnumbersThePacketIdsIsReadOnceAndInOneConnection() throws IOException {
        List<String> lines = Lines.numbered("x", 0, 100_000);
        subscribed("'topic': '" + topic + "'").close();
        client.publish(topic, MqttQos.AT_LEAST_ONCE, false, lines);

        try (DrivenReceiver receiver = subscribed("'topic': '" + topic + "'")) {
            await().atMost(Duration.ofMinutes(3))
                    .pollInterval(Duration.ofMillis(500))
                    .until(() -> receiver.lines().size() >= lines.size());
            assertThat(task.warnings()).isEmpty();
            assertThat(receiver.lines().equals(lines)).isTrue();
        }
    }

    @Test
    void runOnceEndsWhenTheBrokerHasNoMore() throws IOException {
        Client.leaveSession(broker.port(), topic, topic);
        client.publish(topic, "a,1", "b,2");

        try (DrivenReceiver receiver = Running.receiver(
                new MqttReceiver(), at(broker.port()) + "'clientId': '" + topic + "'", RecordingTask.runningOnce())) {
            soon(() -> assertThat(receiver.isFinished()).isTrue());
            assertThat(receiver.lines()).containsExactly("a,1", "b,2");
        }
    }

    @Test
    void silentBrokerIsNoticed() throws IOException {
        try (TcpProxy proxy = new TcpProxy(broker.port());
                DrivenReceiver receiver = subscribed(new MqttReceiver(), at(proxy.port()) + "'keepAlive': '1s'")) {
            proxy.stall();
            warns(task, "lost the connection to " + proxy.address());
            client.publish(topic, "a,1");
            proxy.restore();

            soon(() -> assertThat(receiver.lines()).contains("a,1"));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"5", "3.1.1"})
    void senderNoticesASilentBrokerAndKeepsALargeRecordForIt(String version) throws Exception {
        client.subscribe(topic);
        String large = "a," + "x".repeat(20_000);
        String keys = "'keepAlive': '1s', 'connectTimeout': '1s', 'version': '" + version + "'";
        try (TcpProxy proxy = new TcpProxy(broker.port());
                DrivenSender sender = Running.sender(new MqttSender(), at(proxy.port()) + keys, task)) {
            proxy.stall();
            Future<?> sent = Running.beside(() -> sender.send(List.of(large)));
            warns(task, proxy.address());
            proxy.restore();
            sent.get();
            soon(() -> assertThat(client.payloads()).contains(large));
            assertThat(sender.rejected()).isEmpty();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"5", "3.1.1"})
    void tlsWithAClientCertificateAndAPassword(String version) throws Exception {
        Certificates certificates = broker.certificates();
        String keys = at(broker.securePort())
                + """
                'version': '%s', 'userName': '%s', 'password': '%s',
                'tls': {'caFile': '%s', 'certFile': '%s', 'keyFile': '%s'}""".formatted(
                                version,
                                Mosquitto.USER,
                                Mosquitto.PASSWORD,
                                certificates.caFile(),
                                certificates.clientCertFile(),
                                certificates.clientKeyFile());
        try (DrivenReceiver receiver = subscribed(new MqttReceiver(), keys);
                DrivenSender sender = Running.sender(new MqttSender(), keys, task)) {
            sender.send(List.of("a,1"));

            soon(() -> assertThat(receiver.lines()).containsExactly("a,1"));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"5", "3.1.1"})
    void wrongPasswordIsNamed(String version) throws IOException {
        String login = "'userName': 'fleet', 'password': 'wrong', 'version': '" + version + "'";

        Running.sender(new MqttSender(), at(broker.port()) + login, task).close();

        warns(task, "cannot connect to 127.0.0.1:", "it refused the login");
    }

    @Test
    void unknownCertificateIsRefused() throws IOException {
        Running.sender(new MqttSender(), at(broker.securePort()) + "'tls': {}", task)
                .close();

        warns(task, "its certificate is not trusted");
    }

    private DrivenSender sender(String keys) {
        return Running.sender(new MqttSender(), "'url': '127.0.0.1:" + broker.port() + "', " + keys, task);
    }

    @Test
    void valueInATopicStaysOneLiteralLevel() throws Exception {
        client.subscribe(topic + "/+/events");
        List<String> lines = List.of("a/b,1", "#+,2", "$SYS 100%,3", "北京\0\uFFFF,4");
        try (DrivenSender sender = sender("'topic': '" + topic + "/[id]/events'")) {
            sender.send(lines);
        }

        soon(() -> assertThat(client.received())
                .map(message -> message.getTopic().getLevels().get(1))
                .containsExactly("a%2Fb", "%23%2B", "%24SYS 100%25", "北京%00%EF%BF%BF"));
        assertThat(client.received().get(0).getUserProperties().asList())
                .map(property -> property.getName() + "=" + property.getValue())
                .containsExactly("eventId=" + Lines.batch(1, lines).eventId(0));
    }

    @Test
    void forbiddenAndOverlongTopicsAreDeadLetters() throws Exception {
        try (DrivenSender sender = sender("'topic': '[id]/x', 'retain': true")) {
            sender.send(List.of("forbidden,1", "x".repeat(70_000) + ",2", topic + ",3"));

            assertThat(sender.rejected())
                    .extracting(RecordingOutput.Rejected::reason)
                    .containsExactly(
                            "the broker refuses the message: NOT_AUTHORIZED",
                            "the topic is empty or longer than 65535 bytes");
        }
        client.subscribe(topic + "/x");
        soon(() -> assertThat(client.payloads()).containsExactly(topic + ",3"));
    }

    @Test
    void refusalsInALargeBatchCostNoOtherRecord() throws Exception {
        client.subscribe(topic + "/x");
        List<String> lines = IntStream.range(0, 2000)
                .mapToObj(n -> (n % 400 == 7 ? "forbidden" : topic) + "," + n)
                .toList();
        try (DrivenSender sender = sender("'topic': '[id]/x'")) {
            sender.send(lines);

            assertThat(sender.rejected()).hasSize(5);
        }
        soon(() -> assertThat(client.payloads().stream().distinct().toList())
                .isEqualTo(lines.stream().filter(line -> line.startsWith(topic)).toList()));
    }

    @Test
    void neuronUploadsOfEachFormatGiveTheSameFields() throws IOException {
        try (DrivenReceiver receiver = subscribed(new NeuronReceiver(), at(broker.port()) + """
                'reader': {'className': 'JsonFormatter'},
                'metadata': {'fieldInfos': [
                  {'name': 'id', 'source': 'node', 'nType': 'TEXT'},
                  {'name': 'timestamp', 'nType': 'DATETIME'},
                  {'name': 'speed', 'source': 'values.gps.speed', 'nType': 'DOUBLE'},
                  {'name': 'fault', 'source': 'errors.fuel', 'nType': 'INT32'},
                  {'name': 'value', 'expression': 'concat([timestamp], [speed], [fault])', 'nType': 'TEXT'}]}""")) {
            client.publish(topic, """
                    {"timestamp": 1700000000000, "node": "a", "group": "g", "values": {"gps.speed": 1.5},
                     "errors": {"fuel": 3002}, "metas": {}}""", """
                    {"version": "2.1.0", "timestamp": 1700000000000, "states": []}""", """
                    {"timestamp": 1700000000000, "node": "b", "group": "g",
                     "tags": [{"value": 1.5, "name": "gps.speed"}, {"name": "fuel", "error": 3002}]}""");

            soon(() -> assertThat(receiver.lines())
                    .containsExactly("a,2023-11-14T22:13:20Z1.53002", "b,2023-11-14T22:13:20Z1.53002"));
            assertThat(receiver.rejected()).singleElement().satisfies(letter -> assertThat(letter.reason())
                    .contains("not an upload"));
        }
    }
}
