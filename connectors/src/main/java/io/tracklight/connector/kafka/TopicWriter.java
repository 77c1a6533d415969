package io.tracklight.connector.kafka;

import io.tracklight.data.Batch;
import io.tracklight.data.Keys;
import io.tracklight.data.TextColumn;
import io.tracklight.node.Causes;
import io.tracklight.node.Encoder;
import io.tracklight.node.Rejects;
import io.tracklight.node.Sender;
import io.tracklight.node.TaskContext;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.InvalidRecordException;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.RecordBatchTooLargeException;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.jspecify.annotations.Nullable;

/**
 * One task of a Kafka sender. The producer never gives a message up by itself, since later ones could then overtake
 * it: when the brokers stay silent, the whole producer is dropped and the stream rewinds.
 */
final class TopicWriter implements Sender {
    static final String EVENT_ID_HEADER = "eventId";

    private static final int BATCH_BYTES = 128 * 1024;

    /**
     * About the five requests that a broker may have at once. More would only queue: the producer wakes its network thread
     * for every message behind a full batch, and every garbage collection copies the objects that it holds for each.
     */
    private static final long WEIGHT_PER_PARTITION = 1 << 20;

    private static final long MOST_WEIGHT_IN_FLIGHT = 16 << 20;
    private static final long WARN_NANOS = TimeUnit.SECONDS.toNanos(5);
    private static final long GIVE_UP_NANOS = TimeUnit.SECONDS.toNanos(30);

    private final KafkaSettings kafka;
    private final String topic;
    private final int keyColumn;
    private final Encoder encoder;
    private final TaskContext task;
    private final TopicLimits limits;
    private final KafkaProducer<byte[], byte[]> producer;
    private final Deque<Flight> flights = new ArrayDeque<>();
    private final Queue<Refusal> refusals = new ConcurrentLinkedQueue<>();
    private volatile @Nullable Exception failure;
    private long weightInFlight;
    private long allowedWeight;

    /** A batch whose messages the brokers have not all answered. */
    private record Flight(CountDownLatch unanswered, long weight) {}

    private record Refusal(Batch batch, int row, String reason, String detail) {}

    private TopicWriter(KafkaSettings kafka, String topic, int keyColumn, Encoder encoder, TaskContext task)
            throws IOException {
        this.kafka = kafka;
        this.topic = topic;
        this.keyColumn = keyColumn;
        this.encoder = encoder;
        this.task = task;
        limits = TopicLimits.of(kafka, topic);
        Map<String, Object> defaults = new HashMap<>(Map.of(
                "acks",
                "all",
                "enable.idempotence",
                true,
                "delivery.timeout.ms",
                Integer.MAX_VALUE,
                "max.block.ms",
                10_000,
                "linger.ms",
                1,
                "batch.size",
                BATCH_BYTES));
        if (limits.maxBytes() > 0) {
            defaults.put("batch.size", Math.min(BATCH_BYTES, limits.maxBytes()));
            defaults.put("max.request.size", limits.maxBytes());
        }
        try {
            producer = new KafkaProducer<>(kafka.over(defaults), new ByteArraySerializer(), new ByteArraySerializer());
        } catch (KafkaException e) {
            throw Cluster.explain(kafka, e);
        }
    }

    /** The key column is -1 for messages without a key. */
    static Sender open(KafkaSettings kafka, String topic, int keyColumn, Encoder encoder, TaskContext task)
            throws IOException {
        TopicWriter writer = new TopicWriter(kafka, topic, keyColumn, encoder, task);
        try {
            int partitions = writer.producer.partitionsFor(topic).size();
            writer.allowedWeight = Math.min(partitions * WEIGHT_PER_PARTITION, MOST_WEIGHT_IN_FLIGHT);
            return writer;
        } catch (KafkaException e) {
            writer.close();
            throw e instanceof TimeoutException
                    ? new IOException(kafka + " has no topic " + topic + "; create it, or correct `topic`", e)
                    : Cluster.explain(kafka, e);
        }
    }

    @Override
    public void send(Batch batch, Rejects rejects) throws IOException {
        land(allowedWeight, rejects);
        Encoder.Encoded records = encoder.encode(batch);
        TextColumn keys = keyColumn < 0 ? null : Keys.of(batch, keyColumn);
        Flight flight = new Flight(new CountDownLatch(batch.size()), batch.weight());
        flights.add(flight);
        weightInFlight += flight.weight();
        try {
            for (int row = 0; row < batch.size() && failure == null; row++) {
                byte[] key = keys == null || keys.isNull(row)
                        ? null
                        : Arrays.copyOfRange(keys.bytes(), keys.start(row), keys.start(row) + keys.length(row));
                send(batch, row, key, records.message(row), flight);
            }
        } catch (KafkaException e) {
            failure = e;
        }
        report(rejects);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The callback gets the outcome.
    private void send(Batch batch, int row, byte @Nullable [] key, byte[] value, Flight flight) {
        if (key == null && limits.needsKey()) {
            refusals.add(new Refusal(batch, row, "the topic is compacted and the record has no key", topic));
            flight.unanswered().countDown();
            return;
        }
        ProducerRecord<byte[], byte[]> message = new ProducerRecord<>(topic, key, value);
        message.headers().add(EVENT_ID_HEADER, batch.eventIdBytes(row));
        producer.send(message, (stored, trouble) -> {
            if (trouble instanceof RecordTooLargeException || trouble instanceof RecordBatchTooLargeException) {
                refusals.add(new Refusal(batch, row, "too large for the Kafka topic", Causes.of(trouble)));
            } else if (trouble instanceof InvalidRecordException) {
                refusals.add(new Refusal(batch, row, "refused by Kafka", Causes.of(trouble)));
            } else if (trouble != null && failure == null) {
                failure = trouble;
            }
            flight.unanswered().countDown();
        });
    }

    @Override
    public void sync(Rejects rejects) throws IOException {
        land(-1, rejects);
    }

    /** Forgets the batches that are answered, and waits for more until no more than that weight is left. */
    private void land(long weight, Rejects rejects) throws IOException {
        for (Flight oldest = flights.peek(); oldest != null; oldest = flights.peek()) {
            if (oldest.unanswered().getCount() > 0 && weightInFlight <= weight) {
                break;
            }
            awaitAnswers(oldest.unanswered(), rejects);
            weightInFlight -= flights.remove().weight();
        }
        report(rejects);
    }

    private void awaitAnswers(CountDownLatch unanswered, Rejects rejects) throws IOException {
        long start = System.nanoTime();
        boolean warned = false;
        try {
            while (!unanswered.await(100, TimeUnit.MILLISECONDS)) {
                report(rejects);
                long waited = System.nanoTime() - start;
                if (waited > GIVE_UP_NANOS) {
                    throw new Unconfirmed(kafka + " has not confirmed what was sent to " + topic, null);
                }
                if (waited > WARN_NANOS && !warned) {
                    warned = true;
                    task.warn(kafka + " is not confirming what was sent to " + topic + "; the stream waits for it");
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new Unconfirmed("the run is stopping", e);
        }
    }

    private void report(Rejects rejects) throws Unconfirmed {
        for (Refusal refusal = refusals.poll(); refusal != null; refusal = refusals.poll()) {
            rejects.reject(refusal.batch(), refusal.row(), refusal.reason(), refusal.detail());
        }
        Exception failed = failure;
        if (failed != null) {
            throw new Unconfirmed(Causes.of(Cluster.explain(kafka, failed)), failed);
        }
    }

    /** What no checkpoint has waited for will be sent again, so nothing is waited for here. */
    @Override
    public void close() {
        try {
            producer.close(Duration.ZERO);
        } catch (InterruptException e) {
            Thread.currentThread().interrupt();
        }
    }
}
