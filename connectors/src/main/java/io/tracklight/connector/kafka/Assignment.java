package io.tracklight.connector.kafka;

import io.tracklight.data.Source;
import io.tracklight.node.NodeFailure;
import io.tracklight.node.TaskContext;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** One task's partitions: where each starts, and how far it has been read. */
final class Assignment {
    private final Subscription subscription;
    private final TaskContext task;
    /** Those of the last checkpoint that the brokers have not confirmed yet, and notes of topics that were absent. */
    private final Map<String, Place> dormant = new HashMap<>();

    private final Map<String, Integer> firstCounts = new HashMap<>();
    private final Map<TopicPartition, Reach> active = new HashMap<>();
    /** Starts that a later look could choose differently, until a checkpoint has them. */
    private final Set<String> unsaved = new HashSet<>();

    /** A partition that is being read. */
    static final class Reach {
        final Source source;
        final Place start;
        long offset;
        /** As last seen; in a {@code --once} run, where reading stops. */
        long end;

        Reach(Place start, long end, TaskContext task) {
            this.start = start;
            this.source = start.source(task.nodeName());
            this.offset = start.offset();
            this.end = end;
        }
    }

    Assignment(Subscription subscription, TaskContext task, Map<String, byte[]> positions) {
        this.subscription = subscription;
        this.task = task;
        for (byte[] position : positions.values()) {
            Place place = Place.read(position);
            firstCounts.merge(place.topic(), place.firstCount(), Math::min);
            if (subscription.isFor(task, place.topic(), place.partition())) {
                dormant.put(place.name(), place);
            }
        }
    }

    /** Takes in what the brokers say. Returns whether the consumer must be pointed anew. */
    boolean update(Survey survey) {
        survey.missingTopics().forEach(this::noteMissing);
        boolean changed = false;
        for (Survey.Partition partition : survey.partitions()) {
            Reach known = active.get(partition.name());
            if (known != null && known.start.topicId().equals(partition.topicId())) {
                known.end = task.once() ? known.end : partition.end();
            } else {
                Place start = start(partition, known == null ? null : known.start);
                active.put(partition.name(), new Reach(start, partition.end(), task));
                changed = true;
            }
        }
        return changed;
    }

    private void noteMissing(String topic) {
        String missing = subscription.kafka() + " has no topic " + topic;
        if (task.once()) {
            throw new NodeFailure(missing + "; create it, or correct `topics`");
        }
        task.warn(missing + "; waiting for it");
        if (firstCounts.putIfAbsent(topic, 0) == null && subscription.isFor(task, topic, Place.NO_PARTITION)) {
            dormant.put(topic, new Place(topic, Place.NO_PARTITION, "", 0, 0));
            unsaved.add(topic);
        }
    }

    private Place start(Survey.Partition partition, @Nullable Place earlier) {
        String topic = partition.name().topic();
        int firstCount = firstCounts.computeIfAbsent(topic, name -> partition.count());
        Place first =
                new Place(topic, partition.name().partition(), partition.topicId(), firstCount, partition.first());
        Place saved = earlier != null ? earlier : dormant.get(first.name());
        long offset;
        if (saved != null && !saved.topicId().equals(partition.topicId())) {
            lost("the topic " + topic + " was deleted and made again, so its saved offsets mean nothing");
            offset = partition.first();
        } else if (saved != null) {
            offset = saved.offset();
        } else if (first.partition() >= firstCount) {
            offset = partition.first();
        } else {
            boolean latest = subscription.start() == Subscription.Start.LATEST;
            offset = partition.committed() >= 0 ? partition.committed() : latest ? partition.end() : partition.first();
            unsaved.add(first.name());
        }
        if (offset < partition.first()) {
            lostOffset(first.at(offset));
            offset = partition.first();
        }
        dormant.remove(first.name());
        return first.at(offset);
    }

    /** Stops the run, unless the model says to go on from what is left. */
    void lostOffset(Place place) {
        lost(place.name() + " no longer has offset " + place.offset()
                + ": retention or truncation has removed messages");
    }

    private void lost(String what) {
        if (subscription.whenLost() == Subscription.WhenLost.STOP) {
            throw new NodeFailure(
                    what + "; set \"whenOffsetIsLost\": \"earliest\" to go on from the oldest message left");
        }
        task.warn(what + "; going on from the oldest message left");
    }

    Map<TopicPartition, Reach> active() {
        return active;
    }

    boolean mustSave() {
        return !unsaved.isEmpty();
    }

    /** Notes what a checkpoint holds, and returns its offsets in the topics as they are now. */
    Map<TopicPartition, OffsetAndMetadata> saved(Map<String, byte[]> positions) {
        unsaved.removeAll(positions.keySet());
        Map<TopicPartition, OffsetAndMetadata> offsets = new HashMap<>();
        active.forEach((partition, reach) -> {
            byte[] position = positions.get(reach.start.name());
            Place place = position == null ? null : Place.read(position);
            if (place != null && place.topicId().equals(reach.start.topicId())) {
                offsets.put(partition, new OffsetAndMetadata(place.offset()));
            }
        });
        return offsets;
    }

    List<Place> places() {
        List<Place> places = new ArrayList<>(dormant.values());
        active.values().forEach(reach -> places.add(reach.start.at(reach.offset)));
        return places;
    }

    long lag() {
        return active.values().stream()
                .mapToLong(reach -> Math.max(0, reach.end - reach.offset))
                .sum();
    }
}
