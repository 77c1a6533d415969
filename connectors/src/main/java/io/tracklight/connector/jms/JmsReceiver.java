package io.tracklight.connector.jms;

import io.tracklight.connector.broker.Broker;
import io.tracklight.connector.broker.BrokerFeed;
import io.tracklight.format.Formats;
import io.tracklight.model.Settings;
import io.tracklight.node.PlanContext;
import io.tracklight.node.Reading;
import io.tracklight.node.ReceiverPlan;
import io.tracklight.node.ReceiverType;
import io.tracklight.node.Spec;

/** Declares the receiver of a JMS queue. */
public final class JmsReceiver implements ReceiverType {
    private static final Spec SPEC = new Spec(
            "JMSReceiver",
            "receiver",
            "Reads a queue of ActiveMQ or RabbitMQ.",
            """
            It reads text and bytes messages, and from RabbitMQ also plain AMQP messages. Any other kind goes to the dead \
            letters as it came: an `ObjectMessage` is never deserialized.

            """ + BrokerFeed.HELP,
            Broker.keysBefore(
                    JmsQueue.PROVIDER,
                    JmsQueue.NAME,
                    JmsQueue.VIRTUAL_HOST,
                    BrokerFeed.MAX_IN_FLIGHT,
                    Formats.READER,
                    Formats.METADATA));

    @Override
    public Spec spec() {
        return SPEC;
    }

    @Override
    public ReceiverPlan plan(Settings settings, PlanContext context) {
        Reading reading = Formats.reading(settings, context);
        JmsQueue queue = JmsQueue.of(settings, settings.get(Formats.READER), context);
        return BrokerFeed.plan(settings, reading, queue.broker(), (task, maxInFlight) -> switch (queue.provider()) {
            case ACTIVEMQ -> ActiveMqReader.open(queue, maxInFlight);
            case RABBITMQ -> RabbitReader.open(queue, maxInFlight, task);
        });
    }
}
