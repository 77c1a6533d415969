package io.tracklight.connector.kafka;

import static java.util.Objects.requireNonNull;

import io.tracklight.node.TaskContext;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.TopicPartitionInfo;

/** What the brokers hold of one task's partitions at one moment. */
record Survey(List<Partition> partitions, List<String> missingTopics) {
    /**
     * One partition.
     *
     * @param count the partitions of its topic
     * @param committed the group's offset, or -1
     */
    record Partition(TopicPartition name, String topicId, int count, long first, long end, long committed) {}

    /** Blocks for the brokers' answers. */
    static Survey take(Cluster cluster, Subscription subscription, TaskContext task) throws IOException {
        List<String> missing = new ArrayList<>();
        Map<TopicPartition, TopicDescription> own = new LinkedHashMap<>();
        for (String topic : subscription.topics()) {
            TopicDescription found = cluster.askOfTopic(
                            admin -> admin.describeTopics(List.of(topic)).allTopicNames())
                    .map(topics -> topics.get(topic))
                    .orElse(null);
            if (found == null) {
                missing.add(topic);
                continue;
            }
            for (TopicPartitionInfo partition : found.partitions()) {
                if (subscription.isFor(task, topic, partition.partition())) {
                    own.put(new TopicPartition(topic, partition.partition()), found);
                }
            }
        }
        Map<TopicPartition, Long> first = offsets(cluster, subscription, own.keySet(), OffsetSpec.earliest());
        Map<TopicPartition, Long> end = offsets(cluster, subscription, own.keySet(), OffsetSpec.latest());
        String group = subscription.group();
        Map<TopicPartition, OffsetAndMetadata> committed = group == null
                ? Map.of()
                : cluster.ask(admin -> admin.listConsumerGroupOffsets(group).partitionsToOffsetAndMetadata());
        List<Partition> partitions = new ArrayList<>();
        own.forEach((name, topic) -> partitions.add(new Partition(
                name,
                topic.topicId().toString(),
                topic.partitions().size(),
                requireNonNull(first.get(name)),
                requireNonNull(end.get(name)),
                Optional.ofNullable(committed.get(name))
                        .map(OffsetAndMetadata::offset)
                        .orElse(-1L))));
        return new Survey(partitions, missing);
    }

    private static Map<TopicPartition, Long> offsets(
            Cluster cluster, Subscription subscription, Set<TopicPartition> partitions, OffsetSpec which)
            throws IOException {
        Map<TopicPartition, OffsetSpec> wanted = new HashMap<>();
        partitions.forEach(partition -> wanted.put(partition, which));
        boolean uncommitted =
                "read_uncommitted".equals(subscription.kafka().properties().get("isolation.level"));
        ListOffsetsOptions options =
                new ListOffsetsOptions(uncommitted ? IsolationLevel.READ_UNCOMMITTED : IsolationLevel.READ_COMMITTED);
        Map<TopicPartition, Long> offsets = new HashMap<>();
        cluster.ask(admin -> admin.listOffsets(wanted, options).all())
                .forEach((partition, found) -> offsets.put(partition, found.offset()));
        return offsets;
    }
}
