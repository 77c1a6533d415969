package io.tracklight.benchmarks.connectors;

import io.tracklight.node.Intake;
import io.tracklight.testkit.kafka.KafkaBroker;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** The Kafka nodes on one partition, beside Kafka's own clients with the nodes' batch sizes. An address is {@code SERVER/TOPIC}. */
final class KafkaRows {
    private static final int ID_BYTES = 6;

    private KafkaRows() {}

    static List<Row> rows() {
        Server<KafkaBroker> broker = new Server<>(KafkaBroker::new);
        return List.of(new Receiving(broker), new Sending(broker));
    }

    private abstract static class OnBroker extends Row {
        final Server<KafkaBroker> broker;
        private int topics;

        OnBroker(String name, String node, int records, Server<KafkaBroker> broker) {
            super(name, node, records);
            this.broker = broker;
        }

        String newTopic(Path folder) throws Exception {
            String topic = name() + "-" + topics++;
            broker.beside(folder).createTopic(topic, 1, Map.of());
            return broker.beside(folder).servers() + "/" + topic;
        }

        @Override
        Server<?> server() {
            return broker;
        }
    }

    private static String servers(String address) {
        return address.split("/")[0];
    }

    private static String topic(String address) {
        return address.split("/")[1];
    }

    private static long produce(String address, Positions positions) {
        Map<String, Object> settings =
                Map.of("bootstrap.servers", servers(address), "batch.size", 128 * 1024, "linger.ms", 1);
        String topic = topic(address);
        try (KafkaProducer<byte[], byte[]> producer =
                new KafkaProducer<>(settings, new ByteArraySerializer(), new ByteArraySerializer())) {
            for (int record = 0; record < positions.count(); record++) {
                byte[] message = positions.message(record);
                var unused = producer.send(new ProducerRecord<>(topic, Arrays.copyOf(message, ID_BYTES), message));
            }
        }
        return positions.count();
    }

    private static final class Receiving extends OnBroker {
        Receiving(Server<KafkaBroker> broker) {
            super("kafka-in", "KafkaReceiver", 16_000_000, broker);
        }

        @Override
        Stage stage(Positions positions, Path folder) throws Exception {
            String address = newTopic(folder);
            produce(address, positions);
            return Stage.lasting(address);
        }

        @Override
        String keys(String address) {
            return "'servers': '%s', 'topics': ['%s'], 'groupid': '%s', 'offset': 'earliest'"
                    .formatted(servers(address), topic(address), UUID.randomUUID());
        }

        @Override
        long bareLoop(String address, Positions positions) {
            Map<String, Object> settings = Map.of(
                    "bootstrap.servers",
                    servers(address),
                    "auto.offset.reset",
                    "earliest",
                    "max.poll.records",
                    Intake.MAX_RECORDS,
                    "receive.buffer.bytes",
                    -1);
            long received = 0;
            try (KafkaConsumer<byte[], byte[]> consumer =
                    new KafkaConsumer<>(settings, new ByteArrayDeserializer(), new ByteArrayDeserializer())) {
                consumer.assign(List.of(new TopicPartition(topic(address), 0)));
                while (received < positions.count()) {
                    received += consumer.poll(Duration.ofSeconds(1)).count();
                }
            }
            return received;
        }
    }

    private static final class Sending extends OnBroker {
        Sending(Server<KafkaBroker> broker) {
            super("kafka-out", "KafkaSender", 6_000_000, broker);
        }

        @Override
        boolean hasJavaPeer() {
            return true;
        }

        @Override
        Stage stage(Positions positions, Path folder) throws Exception {
            String address = newTopic(folder);
            KafkaBroker running = broker.beside(folder);
            TopicPartition partition = new TopicPartition(topic(address), 0);
            return new Stage(address, () -> {
                positions.requireArrived(
                        running.admin(admin -> admin.listOffsets(Map.of(partition, OffsetSpec.latest()))
                                        .partitionResult(partition))
                                .offset());
                running.admin(
                        admin -> admin.deleteTopics(List.of(partition.topic())).all());
            });
        }

        @Override
        String keys(String address) {
            return "'servers': '%s', 'topic': '%s'".formatted(servers(address), topic(address));
        }

        @Override
        long bareLoop(String address, Positions positions) {
            return produce(address, positions);
        }
    }
}
