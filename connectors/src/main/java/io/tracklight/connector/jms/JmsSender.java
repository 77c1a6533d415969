package io.tracklight.connector.jms;

import io.tracklight.connector.broker.Broker;
import io.tracklight.connector.net.Reconnecting;
import io.tracklight.data.Schema;
import io.tracklight.format.Formats;
import io.tracklight.model.Key;
import io.tracklight.model.Settings;
import io.tracklight.model.ValueType;
import io.tracklight.node.Encoder;
import io.tracklight.node.PlanContext;
import io.tracklight.node.SenderPlan;
import io.tracklight.node.SenderType;
import io.tracklight.node.Spec;
import java.util.function.Supplier;

/** Declares the sender to a JMS queue. */
public final class JmsSender implements SenderType {
    private static final Key<Boolean> AMQP = Key.withDefault(
            "amqp",
            ValueType.BOOLEAN,
            "false",
            "RabbitMQ: sends each record as a plain AMQP message, for consumers that do not use RabbitMQ's JMS client.");
    private static final Spec SPEC = new Spec(
            "JMSSender",
            "sender",
            "Sends each record as a message to a queue of ActiveMQ or RabbitMQ.",
            """
            A message is a persistent `TextMessage`, or a `BytesMessage` where the format is not text. Its property \
            `eventId` holds the event ID, which a record that is repeated after a fault keeps; a plain AMQP message has it as \
            its `message_id` instead. A checkpoint waits until the broker has confirmed every message. A message that is \
            larger than the broker allows goes to the dead letters; RabbitMQ may then get the rest of its batch twice.""",
            Broker.keysBefore(JmsQueue.PROVIDER, JmsQueue.NAME, JmsQueue.VIRTUAL_HOST, AMQP, Formats.FORMATTER));

    @Override
    public Spec spec() {
        return SPEC;
    }

    @Override
    public SenderPlan plan(Settings settings, Schema input, PlanContext context) {
        Supplier<Encoder> encoders = Formats.writing(settings, input, context);
        JmsQueue queue = JmsQueue.of(settings, settings.get(Formats.FORMATTER), context);
        boolean plain = settings.get(AMQP);
        if (plain && queue.provider() != Provider.RABBITMQ) {
            throw context.refuse(settings.span(AMQP), "`amqp` is for RabbitMQ alone", "remove it");
        }
        return new SenderPlan(Integer.MAX_VALUE, true, Reconnecting.over(task -> switch (queue.provider()) {
            case ACTIVEMQ -> ActiveMqWriter.open(queue, encoders.get());
            case RABBITMQ -> RabbitWriter.open(queue, plain, encoders.get(), task);
        }));
    }
}
