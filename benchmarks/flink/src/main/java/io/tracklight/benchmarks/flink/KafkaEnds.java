package io.tracklight.benchmarks.flink;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tracklight.benchmarks.job.Address;
import io.tracklight.benchmarks.job.CsvCursor;
import io.tracklight.benchmarks.job.EventWriter;
import io.tracklight.benchmarks.job.FenceEvent;
import io.tracklight.benchmarks.job.Format;
import io.tracklight.benchmarks.job.LineBuffer;
import io.tracklight.benchmarks.job.Position;
import io.tracklight.benchmarks.job.PositionReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Objects;
import org.apache.flink.api.common.serialization.AbstractDeserializationSchema;
import org.apache.flink.api.common.serialization.SerializationSchema;
import org.apache.flink.connector.base.DeliveryGuarantee;
import org.apache.flink.connector.kafka.sink.KafkaRecordSerializationSchema;
import org.apache.flink.connector.kafka.sink.KafkaSink;
import org.apache.flink.connector.kafka.source.KafkaSource;
import org.apache.flink.connector.kafka.source.enumerator.initializer.OffsetsInitializer;
import org.apache.kafka.clients.producer.ProducerRecord;

/** Flink's Kafka connector, at least once, with the same fetch and batch sizes as Tracklight's Kafka nodes. */
final class KafkaEnds {
    private KafkaEnds() {}

    static KafkaSource<Position> source(Address address) {
        return KafkaSource.<Position>builder()
                .setBootstrapServers(address.server())
                .setTopics(address.topic())
                .setStartingOffsets(OffsetsInitializer.earliest())
                .setBounded(OffsetsInitializer.latest())
                .setProperty("max.poll.records", "2048")
                .setProperty("fetch.max.bytes", Integer.toString(8 << 20))
                .setProperty("receive.buffer.bytes", "-1")
                .setProperty("register.consumer.metrics", "false")
                .setValueOnlyDeserializer(new CsvMessages())
                .build();
    }

    static KafkaSink<FenceEvent> sink(Address address, Format format) {
        return KafkaSink.<FenceEvent>builder()
                .setBootstrapServers(address.server())
                .setDeliveryGuarantee(DeliveryGuarantee.AT_LEAST_ONCE)
                .setProperty("batch.size", Integer.toString(128 << 10))
                .setProperty("linger.ms", "1")
                .setProperty("register.producer.metrics", "false")
                .setRecordSerializer(new KeyedMessages(address.topic(), format))
                .build();
    }

    @SuppressWarnings("NullAway.Init") // Flink calls open before the first record.
    private static final class CsvMessages extends AbstractDeserializationSchema<Position> {
        private transient CsvCursor csv;
        private transient PositionReader positions;

        @Override
        public void open(InitializationContext context) {
            csv = new CsvCursor(InputStream.nullInputStream());
            positions = PositionReader.csv(csv, 0);
        }

        @Override
        public Position deserialize(byte[] message) throws IOException {
            csv.load(message);
            return Objects.requireNonNull(positions.next());
        }
    }

    @SuppressWarnings("NullAway.Init") // Flink calls open before the first record.
    private static final class KeyedMessages implements KafkaRecordSerializationSchema<FenceEvent> {
        private final String topic;
        private final Format format;

        private transient LineBuffer line;
        private transient EventWriter writer;

        KeyedMessages(String topic, Format format) {
            this.topic = topic;
            this.format = format;
        }

        @Override
        public void open(SerializationSchema.InitializationContext context, KafkaSinkContext sink) throws IOException {
            line = new LineBuffer(OutputStream.nullOutputStream());
            writer = EventWriter.of(format, line);
        }

        @Override
        public ProducerRecord<byte[], byte[]> serialize(FenceEvent event, KafkaSinkContext sink, Long timestamp) {
            try {
                writer.write(event.position, event);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            return new ProducerRecord<>(topic, event.position.id.getBytes(UTF_8), line.takeLine());
        }
    }
}
