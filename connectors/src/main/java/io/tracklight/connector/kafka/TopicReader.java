package io.tracklight.connector.kafka;

import static java.util.Objects.requireNonNull;

import io.tracklight.node.Causes;
import io.tracklight.node.Intake;
import io.tracklight.node.MessageDecoder;
import io.tracklight.node.NodeFailure;
import io.tracklight.node.Reading;
import io.tracklight.node.Receiver;
import io.tracklight.node.TaskContext;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.jspecify.annotations.Nullable;

/**
 * One task of a Kafka receiver. It is given its partitions and joins no group, so no rebalance can move one away from
 * its checkpointed offset. Whatever waits for the brokers runs on a second thread.
 */
final class TopicReader implements Receiver {
    private static final Duration POLL_WAIT = Duration.ofMillis(25);
    private static final long LAST_COMMIT_SECONDS = 5;

    private final Subscription subscription;
    private final TaskContext task;
    private final MessageDecoder decoder;
    private final Assignment assignment;
    private final Cluster cluster;
    private final ExecutorService background;
    private final AtomicReference<@Nullable Map<TopicPartition, OffsetAndMetadata>> toCommit = new AtomicReference<>();
    private Iterator<ConsumerRecord<byte[], byte[]>> fetched = Collections.emptyIterator();
    private @Nullable KafkaConsumer<byte[], byte[]> consumer;
    private @Nullable Future<Survey> survey;
    private long surveyNanos = System.nanoTime();
    private boolean surveyed;
    private boolean mustPoint;

    private TopicReader(Subscription subscription, Reading reading, TaskContext task, Map<String, byte[]> positions) {
        this.subscription = subscription;
        this.task = task;
        decoder = reading.messages();
        assignment = new Assignment(subscription, task, positions);
        cluster = new Cluster(subscription.kafka());
        background = Executors.newSingleThreadExecutor(work -> {
            Thread thread = new Thread(work, "tracklight-kafka-" + task.nodeName());
            thread.setDaemon(true);
            return thread;
        });
    }

    /** Returns the interface, so that verifying a caller does not load this class. */
    static Receiver open(Subscription subscription, Reading reading, TaskContext task, Map<String, byte[]> positions) {
        return new TopicReader(subscription, reading, task, positions);
    }

    @Override
    public Progress poll(Intake intake) throws IOException {
        try {
            if (!fetched.hasNext()) {
                keepSurveying();
                if (assignment.mustSave()) {
                    return Progress.SAVE_FIRST;
                }
                if (surveyed && task.once() && isAtEnds()) {
                    return Progress.FINISHED;
                }
                if (assignment.active().isEmpty()) {
                    return Progress.IDLE;
                }
                fetch();
            }
            decode(intake);
            // Even with nothing: the next poll waits at the socket, where a message ends the wait at once.
            return Progress.MORE;
        } catch (KafkaException e) {
            throw Cluster.explain(subscription.kafka(), e);
        }
    }

    /** An offset past the end is not finished with: the fetch must find out whether messages were lost. */
    private boolean isAtEnds() {
        return assignment.active().values().stream().allMatch(reach -> reach.offset == reach.end);
    }

    private void keepSurveying() throws IOException {
        if (survey == null && System.nanoTime() - surveyNanos >= 0) {
            survey = background.submit(() -> Survey.take(cluster, subscription, task));
        }
        Future<Survey> pending = survey;
        if (pending == null || !pending.isDone()) {
            return;
        }
        survey = null;
        try {
            Survey found = pending.get();
            if (!surveyed || !task.once()) {
                mustPoint |= assignment.update(found);
            }
            surveyed = true;
        } catch (ExecutionException e) {
            if (e.getCause() instanceof NodeFailure failure) {
                throw failure;
            }
            throw new IOException(Causes.of(requireNonNull(e.getCause())), e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            surveyNanos =
                    System.nanoTime() + (surveyed ? subscription.surveyPeriod().toNanos() : 0);
        }
    }

    private KafkaConsumer<byte[], byte[]> consumer() {
        if (consumer == null) {
            Map<String, Object> properties = subscription
                    .kafka()
                    .over(Map.of(
                            "enable.auto.commit",
                            false,
                            "auto.offset.reset",
                            "none",
                            "allow.auto.create.topics",
                            false,
                            "isolation.level",
                            "read_committed",
                            "max.poll.records",
                            Intake.MAX_RECORDS,
                            "fetch.max.bytes",
                            8 << 20,
                            "receive.buffer.bytes",
                            -1));
            consumer = new KafkaConsumer<>(properties, new ByteArrayDeserializer(), new ByteArrayDeserializer());
        }
        return consumer;
    }

    private void fetch() {
        KafkaConsumer<byte[], byte[]> client = consumer();
        if (mustPoint) {
            client.assign(List.copyOf(assignment.active().keySet()));
            assignment.active().forEach((partition, reach) -> client.seek(partition, reach.offset));
            mustPoint = false;
        }
        try {
            fetched = client.poll(POLL_WAIT).iterator();
            if (!fetched.hasNext()) {
                passGaps(client);
            }
        } catch (OffsetOutOfRangeException e) {
            e.offsetOutOfRangePartitions()
                    .forEach((partition, offset) ->
                            assignment.lostOffset(reachOf(partition).start.at(offset)));
            client.seekToBeginning(e.partitions());
        }
    }

    /** Transaction markers and compaction leave offsets that no message has. */
    private void passGaps(KafkaConsumer<byte[], byte[]> client) {
        assignment.active().forEach((partition, reach) -> {
            try {
                long position = client.position(partition, Duration.ZERO);
                reach.offset = task.once() && reach.offset <= reach.end ? Math.min(position, reach.end) : position;
            } catch (TimeoutException stillSeeking) {
                // The next empty fetch asks again.
            }
        });
    }

    private Assignment.Reach reachOf(TopicPartition partition) {
        return requireNonNull(assignment.active().get(partition));
    }

    private void decode(Intake intake) {
        Assignment.Reach reach = null;
        while (!intake.isFull() && fetched.hasNext()) {
            ConsumerRecord<byte[], byte[]> message = fetched.next();
            if (reach == null
                    || message.partition() != reach.start.partition()
                    || !message.topic().equals(reach.start.topic())) {
                reach = reachOf(new TopicPartition(message.topic(), message.partition()));
            }
            if (task.once() && message.offset() >= reach.end) {
                reach.offset = reach.end;
                consumer().pause(List.of(reach.start.topicPartition()));
                continue;
            }
            byte[] value = message.value();
            if (value != null) {
                decoder.decode(reach.source, message.offset(), value, 0, value.length, intake);
            }
            reach.offset = message.offset() + 1;
        }
    }

    @Override
    public Map<String, byte[]> positions() {
        return assignment.places().stream().collect(Collectors.toMap(Place::name, Place::position));
    }

    @Override
    public void committed(Map<String, byte[]> positions) {
        Map<TopicPartition, OffsetAndMetadata> offsets = assignment.saved(positions);
        String group = subscription.group();
        if (group != null && !offsets.isEmpty() && toCommit.getAndSet(offsets) == null) {
            background.execute(() -> commit(group));
        }
    }

    private void commit(String group) {
        Map<TopicPartition, OffsetAndMetadata> offsets = toCommit.getAndSet(null);
        try {
            cluster.ask(admin -> admin.alterConsumerGroupOffsets(group, offsets).all());
        } catch (IOException | NodeFailure e) {
            String cause = e.getCause() instanceof org.apache.kafka.common.errors.UnknownMemberIdException
                    ? "other consumers use that group; choose another `groupid`"
                    : Causes.of(e);
            task.warn("cannot commit offsets to the group " + group + ": " + cause);
        }
    }

    @Override
    public long lag() {
        return assignment.lag();
    }

    @Override
    public boolean isPartitioned() {
        return true;
    }

    @Override
    public Optional<Map<Long, Boolean>> waitingPartitions() {
        Map<Long, Boolean> waiting = new HashMap<>();
        assignment
                .active()
                .forEach((partition, reach) -> waiting.put(reach.source.identity(), isWaiting(partition, reach)));
        return surveyed ? Optional.of(waiting) : Optional.empty();
    }

    private boolean isWaiting(TopicPartition partition, Assignment.Reach reach) {
        if (task.once() || reach.offset < reach.end) {
            return reach.offset < reach.end;
        }
        // The end was seen at the last survey, and more may have come since.
        return consumer == null || mustPoint || consumer.currentLag(partition).orElse(1) > 0;
    }

    @Override
    public Map<String, String> describePositions() {
        return assignment.places().stream()
                .collect(Collectors.toMap(
                        Place::name,
                        place -> place.partition() == Place.NO_PARTITION
                                ? "absent at first"
                                : "offset " + place.offset()));
    }

    @Override
    public void close() {
        if (survey != null) {
            survey.cancel(true);
        }
        background.shutdown();
        try (cluster) {
            if (consumer != null) {
                consumer.close(CloseOptions.timeout(Duration.ZERO));
            }
            background.awaitTermination(LAST_COMMIT_SECONDS, TimeUnit.SECONDS);
        } catch (InterruptedException | InterruptException e) {
            Thread.currentThread().interrupt();
        }
    }
}
