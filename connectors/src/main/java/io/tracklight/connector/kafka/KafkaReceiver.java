package io.tracklight.connector.kafka;

import io.tracklight.format.Formats;
import io.tracklight.model.Key;
import io.tracklight.model.Settings;
import io.tracklight.model.Text;
import io.tracklight.model.ValueType;
import io.tracklight.node.PlanContext;
import io.tracklight.node.Reading;
import io.tracklight.node.ReceiverPlan;
import io.tracklight.node.ReceiverType;
import io.tracklight.node.Spec;
import java.time.Duration;
import java.util.Collections;
import java.util.List;

/** Declares the receiver of Kafka topics. */
public final class KafkaReceiver implements ReceiverType {
    private static final Duration SHORTEST_SURVEY_PERIOD = Duration.ofMillis(500);
    private static final Key<List<Text>> TOPICS = Key.required(
                    "topics", ValueType.listOf(ValueType.NAME), "The topics to read.")
            .alias("topic");
    private static final Key<String> GROUP = Key.optional(
            "groupid",
            ValueType.TEXT,
            "The consumer group that gets the offsets after each checkpoint. No other consumer may use it.");
    private static final Key<Subscription.Start> OFFSET = Key.withDefault(
            "offset",
            ValueType.lowerCaseChoice(Subscription.Start.class),
            "\"latest\"",
            "Where to start when neither a checkpoint nor the group has an offset.");
    private static final Key<Subscription.WhenLost> WHEN_LOST = Key.withDefault(
            "whenOffsetIsLost",
            ValueType.lowerCaseChoice(Subscription.WhenLost.class),
            "\"stop\"",
            "What to do when retention has removed unread messages, or the topic was made again.");
    private static final Spec SPEC = new Spec(
            "KafkaReceiver",
            "receiver",
            "Reads Kafka topics.",
            """
            A message holds one or more records; keys, headers and tombstones are passed over. Checkpointed offsets win, \
            then the group's, then `offset`. Partitions are spread over the node's tasks, and each keeps its order. A new \
            partition, or a topic that appears later, is read from its start. Under `--once` the node reads up to the \
            end offsets that it saw at the start, and a missing topic is an error.""",
            List.of(
                    KafkaSettings.SERVERS,
                    TOPICS,
                    GROUP,
                    OFFSET,
                    WHEN_LOST,
                    KafkaSettings.PROPERTIES,
                    Formats.READER,
                    Formats.METADATA));

    @Override
    public Spec spec() {
        return SPEC;
    }

    @Override
    public ReceiverPlan plan(Settings settings, PlanContext context) {
        Reading reading = Formats.reading(settings, context);
        List<String> topics = settings.get(TOPICS).stream()
                .map(topic -> KafkaSettings.topic(topic, context))
                .distinct()
                .toList();
        if (topics.isEmpty()) {
            throw context.refuse(settings.span(TOPICS), "no topic is given", "add one, like `[\"positions\"]`");
        }
        Subscription subscription = new Subscription(
                KafkaSettings.of(settings, context),
                topics,
                settings.find(GROUP).filter(group -> !group.isEmpty()).orElse(null),
                settings.get(OFFSET),
                settings.get(WHEN_LOST),
                Collections.max(List.of(context.interval(), SHORTEST_SURVEY_PERIOD)));
        return new ReceiverPlan.Rewinding(
                reading,
                Integer.MAX_VALUE,
                false,
                (task, positions) -> TopicReader.open(subscription, reading, task, positions));
    }
}
