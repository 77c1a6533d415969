package io.tracklight.connector.kafka;

import io.tracklight.data.Role;
import io.tracklight.data.Schema;
import io.tracklight.format.Formats;
import io.tracklight.model.Key;
import io.tracklight.model.Settings;
import io.tracklight.model.Text;
import io.tracklight.model.ValueType;
import io.tracklight.node.Encoder;
import io.tracklight.node.PlanContext;
import io.tracklight.node.SenderPlan;
import io.tracklight.node.SenderType;
import io.tracklight.node.Spec;
import java.util.List;
import java.util.function.Supplier;

/** Declares the sender to a Kafka topic. */
public final class KafkaSender implements SenderType {
    private static final Key<Text> TOPIC = Key.required("topic", ValueType.NAME, "The topic to write.");
    private static final Key<Text> KEY_FIELD = Key.optional(
            "keyFieldName", ValueType.NAME, "The field that gives each message its key. Default: the feature ID.");
    private static final Spec SPEC = new Spec(
            "KafkaSender",
            "sender",
            "Writes each record as a message to a Kafka topic.",
            """
            The message's key is the feature ID as text, so an object's records stay in order in one partition; a stream \
            with no ID gives messages with no key. The header `eventId` holds the event ID, which a record that is \
            repeated after a fault keeps. A checkpoint waits until all in-sync replicas have every record. One that the \
            topic refuses for good, such as one that is too large, goes to the dead letters.""",
            List.of(KafkaSettings.SERVERS, TOPIC, KEY_FIELD, KafkaSettings.PROPERTIES, Formats.FORMATTER));

    @Override
    public Spec spec() {
        return SPEC;
    }

    @Override
    public SenderPlan plan(Settings settings, Schema input, PlanContext context) {
        Supplier<Encoder> encoders = Formats.writing(settings, input, context);
        KafkaSettings kafka = KafkaSettings.of(settings, context);
        String topic = KafkaSettings.topic(settings.get(TOPIC), context);
        int id = input.hasId() ? input.column(Role.ID) : -1;
        int key = settings.find(KEY_FIELD)
                .map(name -> context.column(input, name))
                .orElse(id);
        // Tasks share the records by feature ID, so only one task can keep the order of another key.
        int maxTasks = key == id ? Integer.MAX_VALUE : 1;
        return new SenderPlan(maxTasks, true, task -> TopicWriter.open(kafka, topic, key, encoders.get(), task));
    }
}
