package io.tracklight.connector.mqtt;

import io.tracklight.connector.broker.Broker;
import io.tracklight.data.Schema;
import io.tracklight.expression.Template;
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
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;

/** Declares the sender to an MQTT broker. */
public final class MqttSender implements SenderType {
    private static final Key<Text> TOPIC = Key.required(
            "topic", ValueType.NAME, "The topic, which may have `[field]` places, as in `fleet/[id]/events`.");
    private static final Key<Boolean> RETAIN = Key.withDefault(
            "retain",
            ValueType.BOOLEAN,
            "false",
            "Whether the broker keeps each topic's last message for new subscribers.");
    private static final Key<String> CLIENT_ID = Key.optional(
            "clientId",
            ValueType.TEXT,
            "For a broker that wants a certain one; the node then has one task. Default: random.");
    private static final Spec SPEC = new Spec(
            "MqttSender",
            "sender",
            "Publishes each record as a message to an MQTT broker.",
            """
            Messages go with QoS 1, and a checkpoint waits until the broker has acknowledged them. A field's value stays \
            within one level of the topic: `/`, `+`, `#`, `$`, `%` and control characters are percent-encoded, and null \
            is empty.

            In MQTT 5 the user property `eventId` holds the event ID, and a message that the broker refuses for good, \
            such as one that is too large or not allowed, goes to the dead letters. MQTT 3.1.1 has no refusal, so a \
            broker may acknowledge such a message and drop it. Where it hangs up three times running on a message that \
            is larger than any that it has taken in this run, and than 8 KB, that message goes to the dead letters.""",
            Broker.keysBefore(Mqtt.VERSION, TOPIC, RETAIN, CLIENT_ID, Formats.FORMATTER));

    @Override
    public Spec spec() {
        return SPEC;
    }

    @Override
    public SenderPlan plan(Settings settings, Schema input, PlanContext context) {
        Supplier<Encoder> encoders = Formats.writing(settings, input, context);
        Mqtt mqtt = Mqtt.of(settings, context);
        Template topic = Topics.template(settings.get(TOPIC), input, context);
        boolean retain = settings.get(RETAIN);
        Optional<String> clientId = settings.find(CLIENT_ID).filter(id -> !id.isEmpty());
        AtomicInteger largestTaken = Publisher.largestTakenAtFirst(mqtt);
        return new SenderPlan(
                clientId.isPresent() ? 1 : Integer.MAX_VALUE,
                true,
                task -> new Publisher(
                        mqtt,
                        clientId.orElseGet(
                                () -> Mqtt.clientId(ThreadLocalRandom.current().nextLong())),
                        topic,
                        retain,
                        encoders.get(),
                        largestTaken));
    }
}
