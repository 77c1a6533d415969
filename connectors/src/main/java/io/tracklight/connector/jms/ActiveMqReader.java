package io.tracklight.connector.jms;

import io.tracklight.connector.broker.Content;
import io.tracklight.connector.broker.Delivery;
import io.tracklight.connector.broker.Subscription;
import jakarta.jms.BytesMessage;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.Session;
import jakarta.jms.TextMessage;
import java.io.IOException;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import org.apache.activemq.command.ActiveMQMessage;
import org.apache.activemq.util.ByteSequence;
import org.jspecify.annotations.Nullable;

/** Reads a queue of ActiveMQ. It has no listener, whose messages an acknowledgement would cover before they are safe. */
final class ActiveMqReader implements Subscription {
    private final JmsQueue queue;
    private final ActiveMq connection;
    private final MessageConsumer consumer;

    private ActiveMqReader(JmsQueue queue, ActiveMq connection, MessageConsumer consumer) {
        this.queue = queue;
        this.connection = connection;
        this.consumer = consumer;
    }

    static Subscription open(JmsQueue queue, int maxInFlight) throws IOException {
        return ActiveMq.open(
                queue,
                Session.CLIENT_ACKNOWLEDGE,
                maxInFlight,
                (connection, session) -> new ActiveMqReader(
                        queue, connection, session.createConsumer(session.createQueue(queue.name()))));
    }

    @Override
    public @Nullable Delivery next(long waitMillis) throws IOException {
        connection.check();
        try {
            Message message = waitMillis == 0 ? consumer.receiveNoWait() : consumer.receive(waitMillis);
            if (message == null) {
                return null;
            }
            Content content = content(message);
            long identity = Delivery.identity(message.getJMSMessageID(), content.bytes());
            // `JMSRedelivered` is no guide: a broker that restarts forgets it.
            return new Delivery(queue.name(), Map.of(), content, identity, true, () -> acknowledge(message));
        } catch (JMSException e) {
            throw connection.explain(e);
        }
    }

    private Content content(Message message) {
        ByteSequence raw = ((ActiveMQMessage) message).getContent();
        try {
            if (message instanceof TextMessage text) {
                return queue.content(Objects.toString(text.getText(), ""));
            } else if (message instanceof BytesMessage bytes) {
                return Content.of(Objects.requireNonNullElse(bytes.getBody(byte[].class), new byte[0]));
            }
            return unread(raw, JmsQueue.NOT_TEXT_OR_BYTES);
        } catch (JMSException e) {
            // Or it would come again at every connection, and block the queue.
            return unread(raw, "the message's body cannot be read");
        }
    }

    private static Content unread(@Nullable ByteSequence raw, String flaw) {
        return new Content(
                raw == null ? new byte[0] : Arrays.copyOfRange(raw.data, raw.offset, raw.offset + raw.length), flaw);
    }

    private void acknowledge(Message last) throws IOException {
        try {
            last.acknowledge();
        } catch (JMSException e) {
            throw connection.explain(e);
        }
    }

    @Override
    public void close() {
        connection.close();
    }
}
