package io.tracklight.connector.jms;

import io.tracklight.connector.broker.Broker;
import io.tracklight.model.ValueType;
import java.util.Map;
import java.util.TreeMap;

/** The brokers whose queues the JMS nodes can use. */
enum Provider {
    ACTIVEMQ(new Broker.Protocol("openwire", 61616, 61617)),
    RABBITMQ(new Broker.Protocol("amqp", 5672, 5671));

    /** The names that models give. They are looked up here, and never loaded as classes. */
    static final ValueType<Provider> NAMES = new ValueType.Choice<>(
            new TreeMap<>(Map.of(
                    "org.apache.activemq.jndi.ActiveMQInitialContextFactory", ACTIVEMQ,
                    "activemq", ACTIVEMQ,
                    "rabbitmq", RABBITMQ)),
            Map.of(
                    "org.apache.activemq.ActiveMQConnectionFactory", ACTIVEMQ,
                    "com.rabbitmq.jms.admin.RMQConnectionFactory", RABBITMQ,
                    "com.rabbitmq.jms.admin.RMQObjectFactory", RABBITMQ));

    @SuppressWarnings("ImmutableEnumChecker") // It is a record of values.
    final Broker.Protocol protocol;

    Provider(Broker.Protocol protocol) {
        this.protocol = protocol;
    }
}
