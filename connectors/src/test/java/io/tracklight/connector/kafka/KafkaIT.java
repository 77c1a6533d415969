package io.tracklight.connector.kafka;

import static io.tracklight.testkit.contract.Lines.numbered;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.tracklight.connector.ReceiverRun;
import io.tracklight.data.Batch;
import io.tracklight.node.NodeFailure;
import io.tracklight.node.Receiver;
import io.tracklight.node.ReceiverType;
import io.tracklight.node.Sender;
import io.tracklight.node.SenderType;
import io.tracklight.node.TaskContext;
import io.tracklight.testkit.Planning;
import io.tracklight.testkit.RecordingOutput;
import io.tracklight.testkit.RecordingTask;
import io.tracklight.testkit.contract.Downstream;
import io.tracklight.testkit.contract.Lines;
import io.tracklight.testkit.contract.ReceiverContract;
import io.tracklight.testkit.contract.SenderContract;
import io.tracklight.testkit.contract.Upstream;
import io.tracklight.testkit.kafka.KafkaBroker;
import io.tracklight.testkit.net.Certificates;
import io.tracklight.testkit.net.Link;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInfo;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class KafkaIT {
    private static KafkaBroker broker;

    private final RecordingTask task = new RecordingTask();
    private final RecordingTask once = RecordingTask.runningOnce();
    private final RecordingOutput rejects = new RecordingOutput();
    private String topic;

    @BeforeAll
    static void startBroker(@TempDir Path folder) throws Exception {
        broker = new KafkaBroker(folder);
    }

    @AfterAll
    static void stopBroker() {
        broker.close();
    }

    @BeforeEach
    void nameTopic(TestInfo test) {
        topic = test.getTestClass().orElseThrow().getSimpleName() + "-"
                + test.getTestMethod().orElseThrow().getName();
        broker.start();
    }

    private ReceiverRun receiver(String servers, String keys, TaskContext context, Map<String, byte[]> positions)
            throws IOException {
        String all = "'servers': '%s', 'topics': ['%s'], 'groupid': '%s'%s".formatted(servers, topic, topic, keys);
        Planning planning = Planning.here().withInterval(Duration.ofMillis(500));
        return new ReceiverRun(
                Lines.receiver(planning, new KafkaReceiver(), all).plan(), context, positions);
    }

    private ReceiverRun earliest(TaskContext context, Map<String, byte[]> positions) throws IOException {
        return receiver(broker.servers(), ", 'offset': 'earliest'", context, positions);
    }

    private ReceiverRun latest(TaskContext context, Map<String, byte[]> positions) throws IOException {
        return receiver(broker.servers(), "", context, positions);
    }

    private Sender sender(String servers, String keys) throws IOException {
        String all = "'servers': '%s', 'topic': '%s'%s".formatted(servers, topic, keys);
        return Lines.sender(Planning.here(), new KafkaSender(), all)
                .plan()
                .factory()
                .open(task);
    }

    private Map<String, byte[]> readThreeAndStop() throws Exception {
        broker.createTopic(topic, 1, Map.of());
        broker.produce(topic, 0, numbered("a", 0, 3));
        try (ReceiverRun run = earliest(once, Map.of())) {
            assertThat(run.finish().lines()).isEqualTo(numbered("a", 0, 3));
            return run.checkpoint();
        }
    }

    private static String login(String password) {
        return ", 'properties': {'security.protocol': 'SASL_PLAINTEXT', 'sasl.mechanism': 'PLAIN', 'sasl.jaas.config':"
                + " 'org.apache.kafka.common.security.plain.PlainLoginModule required username=\\'" + KafkaBroker.USER
                + "\\' password=" + password + ";'}";
    }

    @Test
    void checkpointWinsOverTheGroupWhichWinsOverOffset() throws Exception {
        Map<String, byte[]> atThree = readThreeAndStop();
        broker.produce(topic, 0, numbered("a", 3, 5));
        try (ReceiverRun byGroup = latest(once, Map.of())) {
            assertThat(byGroup.finish().lines()).containsExactly("a,3", "a,4");
            byGroup.checkpoint();
            byGroup.close();
            assertThat(broker.admin(admin ->
                                    admin.listConsumerGroupOffsets(topic).partitionsToOffsetAndMetadata())
                            .values())
                    .extracting(OffsetAndMetadata::offset)
                    .containsExactly(5L);
            try (ReceiverRun byCheckpoint = latest(once, atThree)) {
                assertThat(byCheckpoint.finish().output().eventIds())
                        .isEqualTo(byGroup.output().eventIds());
            }
        }
    }

    @Test
    void latestStartIsSavedBeforeAnythingIsReadAndANewPartitionIsReadWhole() throws Exception {
        broker.createTopic(topic, 1, Map.of());
        broker.produce(topic, 0, List.of("old,0"));
        Map<String, byte[]> start;
        try (ReceiverRun run = latest(task, Map.of())) {
            await().until(() -> run.poll(10) == Receiver.Progress.SAVE_FIRST);
            broker.produce(topic, 0, List.of("a,1"));
            assertThat(run.poll(10)).isEqualTo(Receiver.Progress.SAVE_FIRST);
            start = run.checkpoint();
        }
        broker.admin(admin -> admin.createPartitions(Map.of(topic, NewPartitions.increaseTo(2)))
                .all());
        broker.produce(topic, 1, List.of("b,1"));
        try (ReceiverRun run = latest(task, start)) {
            assertThat(run.awaitLines(2)).containsExactlyInAnyOrder("a,1", "b,1");
            broker.admin(admin -> admin.createPartitions(Map.of(topic, NewPartitions.increaseTo(3)))
                    .all());
            broker.produce(topic, 2, List.of("c,1"));
            assertThat(run.awaitLines(3)).endsWith("c,1");
        }
    }

    @Test
    void topicThatAppearsLaterIsReadFromItsStart() throws Exception {
        try (ReceiverRun failing = latest(once, Map.of());
                ReceiverRun run = latest(task, Map.of())) {
            assertThatThrownBy(failing::finish).isInstanceOf(NodeFailure.class).hasMessageContaining("has no topic");
            run.until(progress -> !task.warnings().isEmpty());
            broker.createTopic(topic, 1, Map.of());
            broker.produce(topic, 0, List.of("a,1"));
            run.restart();
            assertThat(run.awaitLines(1)).containsExactly("a,1");
        }
    }

    @Test
    void partitionsAreSharedAndSurviveOtherParallelism() throws Exception {
        broker.createTopic(topic, 3, Map.of());
        for (int partition = 0; partition < 3; partition++) {
            broker.produce(topic, partition, numbered("p" + partition, 0, 100));
        }
        List<String> lines = new ArrayList<>();
        Map<String, byte[]> positions = new HashMap<>();
        for (int index = 0; index < 2; index++) {
            try (ReceiverRun run = earliest(new RecordingTask(index, 2, true), Map.of())) {
                await().until(() -> run.poll(7) == Receiver.Progress.SAVE_FIRST);
                run.checkpoint();
                await().until(() ->
                        run.poll(7) == Receiver.Progress.MORE && !run.lines().isEmpty());
                assertThat(run.receiver().lag())
                        .isEqualTo((index == 0 ? 200 : 100) - run.lines().size());
                positions.putAll(run.checkpoint());
                lines.addAll(run.lines());
            }
        }
        try (ReceiverRun run = earliest(once, positions)) {
            lines.addAll(run.finish().lines());
        }
        for (String id : List.of("p0", "p1", "p2")) {
            assertThat(lines).filteredOn(line -> line.startsWith(id)).isEqualTo(numbered(id, 0, 100));
        }
    }

    @Test
    void onceStopsAtTheFirstEndAndPassesAbortedMessagesAndMarkers() throws Exception {
        broker.createTopic(topic, 1, Map.of());
        try (KafkaProducer<String, String> producer = broker.producer(Map.of("transactional.id", topic))) {
            producer.initTransactions();
            producer.beginTransaction();
            producer.send(new ProducerRecord<>(topic, "aborted,1")).get();
            producer.abortTransaction();
            producer.beginTransaction();
            producer.send(new ProducerRecord<>(topic, "a,1")).get();
            producer.send(new ProducerRecord<>(topic, "tombstone", null)).get();
            producer.commitTransaction();
        }
        await().until(() -> broker.messages(topic).size() == 3 && endOffset() == 5);
        try (ReceiverRun run = earliest(once, Map.of())) {
            assertThat(run.finish().lines()).containsExactly("a,1");
        }
        try (ReceiverRun run = earliest(once, Map.of())) {
            run.until(Receiver.Progress.SAVE_FIRST::equals);
            broker.produce(topic, 0, List.of("late,1"));
            assertThat(run.finish().lines()).containsExactly("a,1");
        }
    }

    private long endOffset() {
        TopicPartition first = new TopicPartition(topic, 0);
        ListOffsetsOptions stable = new ListOffsetsOptions(IsolationLevel.READ_COMMITTED);
        return broker.admin(admin -> admin.listOffsets(Map.of(first, OffsetSpec.latest()), stable)
                        .partitionResult(first))
                .offset();
    }

    @Test
    void offsetThatRetentionRemovedStopsTheRunWithACureThatWorks() throws Exception {
        Map<String, byte[]> atThree = readThreeAndStop();
        broker.produce(topic, 0, numbered("a", 3, 6));
        broker.admin(admin -> admin.deleteRecords(Map.of(new TopicPartition(topic, 0), RecordsToDelete.beforeOffset(5)))
                .all());
        try (ReceiverRun stopped = latest(once, atThree);
                ReceiverRun cured = receiver(broker.servers(), ", 'whenOffsetIsLost': 'earliest'", once, atThree)) {
            assertThatThrownBy(stopped::finish)
                    .isInstanceOf(NodeFailure.class)
                    .hasMessageContainingAll("no longer has offset 3", "whenOffsetIsLost");
            assertThat(cured.finish().lines()).containsExactly("a,5");
        }
    }

    @Test
    void recreatedTopicStopsTheRun() throws Exception {
        Map<String, byte[]> atThree = readThreeAndStop();
        broker.admin(admin -> admin.deleteTopics(List.of(topic)).all());
        broker.createTopic(topic, 1, Map.of());
        broker.produce(topic, 0, numbered("b", 0, 9));
        try (ReceiverRun run = latest(once, atThree)) {
            assertThatThrownBy(run::finish)
                    .isInstanceOf(NodeFailure.class)
                    .hasMessageContaining("deleted and made again");
        }
    }

    @Test
    void senderKeysByIdKeepsOrderAndRejectsOnlyWhatIsTooLarge() throws Exception {
        broker.createTopic(topic, 3, Map.of("max.message.bytes", "2000"));
        List<String> lines = new ArrayList<>(numbered("a", 0, 300));
        lines.add(100, "a," + "x".repeat(3000));
        lines.addAll(numbered("b", 0, 300));
        Batch batch = Lines.batch(lines.toArray(String[]::new));
        try (Sender sender = sender(broker.servers(), "")) {
            sender.send(batch, rejects);
            sender.sync(rejects);
        }
        List<ConsumerRecord<String, String>> ofA = broker.messages(topic).stream()
                .filter(message -> message.key().equals("a"))
                .toList();
        assertThat(ofA).extracting(ConsumerRecord::value).isEqualTo(numbered("a", 0, 300));
        assertThat(ofA.get(0).headers().lastHeader("eventId").value())
                .asString(UTF_8)
                .isEqualTo(batch.eventId(0));
        assertThat(rejects.reasons()).containsExactly("too large for the Kafka topic");
    }

    @Test
    void loginWorksBothWaysAndABadOneIsSaidWithoutThePassword() throws Exception {
        broker.createTopic(topic, 1, Map.of());
        String right = login("\\'" + KafkaBroker.PASSWORD + "\\'");
        try (Sender sender = sender(broker.saslServers(), right);
                ReceiverRun run = receiver(broker.saslServers(), ", 'offset': 'earliest'" + right, once, Map.of())) {
            sender.send(Lines.batch("a,1"), rejects);
            sender.sync(rejects);
            assertThat(run.finish().lines()).containsExactly("a,1");
        }
        assertThatThrownBy(() -> sender(broker.saslServers(), login("hunter2")))
                .isInstanceOf(NodeFailure.class)
                .hasMessageStartingWith("cannot log in to Kafka");
        assertThatThrownBy(() -> sender(broker.saslServers(), login("my hunter2")))
                .hasMessage("Kafka's client refuses `properties`: `sasl.jaas.config` is malformed");
    }

    @Test
    void tlsWorksBothWaysAndAnUnknownCertificateIsRefused(@TempDir Path folder) throws Exception {
        broker.createTopic(topic, 1, Map.of());
        Certificates certificates = broker.certificates();
        Path identity = Files.writeString(
                folder.resolve("client.pem"),
                Files.readString(certificates.clientKeyFile()) + Files.readString(certificates.clientCertFile()));
        String tls =
                ", 'properties': {'security.protocol': 'SSL', 'ssl.keystore.type': 'PEM', 'ssl.keystore.location': '"
                        + identity + "'";
        String trusting =
                tls + ", 'ssl.truststore.type': 'PEM', 'ssl.truststore.location': '" + certificates.caFile() + "'}";
        try (Sender sender = sender(broker.tlsServers(), trusting);
                ReceiverRun run = receiver(broker.tlsServers(), ", 'offset': 'earliest'" + trusting, once, Map.of())) {
            sender.send(Lines.batch("a,1"), rejects);
            sender.sync(rejects);
            assertThat(run.finish().lines()).containsExactly("a,1");
        }
        assertThatThrownBy(() -> sender(broker.tlsServers(), tls + "}"))
                .isInstanceOf(NodeFailure.class)
                .hasMessageContainingAll("its certificate is not trusted", "`ssl.truststore.location`");
    }

    @Nested
    class Receiving extends ReceiverContract {
        @Override
        protected ReceiverType type() {
            return new KafkaReceiver();
        }

        @Override
        protected Upstream upstream(Path folder) {
            return new Topic("'topics': ['%s'], 'groupid': '%s', 'offset': 'earliest'".formatted(topic, topic));
        }
    }

    @Nested
    class Sending extends SenderContract {
        @Override
        protected SenderType type() {
            return new KafkaSender();
        }

        @Override
        protected Downstream downstream(Path folder) {
            return new Topic("'topic': '%s', 'properties': {'buffer.memory': '4000000'}".formatted(topic));
        }
    }

    private final class Topic implements Upstream, Downstream {
        private final Link link = broker.proxy().borrow();
        private final String keys;

        Topic(String keys) {
            this.keys = "'servers': '" + broker.proxy().address() + "', " + keys;
            broker.createTopic(topic, 1, Map.of());
        }

        @Override
        public String keys() {
            return keys;
        }

        @Override
        public Optional<Link> link() {
            return Optional.of(link);
        }

        @Override
        public void publish(List<String> lines) throws Exception {
            broker.produce(topic, 0, lines);
        }

        @Override
        public boolean redelivers() {
            return true;
        }

        @Override
        public List<String> received() {
            return broker.messages(topic).stream().map(ConsumerRecord::value).toList();
        }

        @Override
        public Optional<String> refusedValue() {
            return Optional.of("x".repeat(2 << 20));
        }
    }
}
