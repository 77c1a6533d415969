package io.tracklight.connector.jms;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Envelope;
import com.rabbitmq.client.ShutdownSignalException;
import io.tracklight.connector.broker.Delivery;
import io.tracklight.connector.broker.Mailbox;
import io.tracklight.connector.broker.Subscription;
import io.tracklight.net.Trouble;
import io.tracklight.node.TaskContext;
import java.io.IOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads a queue of RabbitMQ. */
final class RabbitReader implements Subscription {
    private final JmsQueue queue;
    private final Rabbit connection;
    private final Channel channel;
    private final Mailbox mailbox = new Mailbox();

    private RabbitReader(JmsQueue queue, Rabbit connection, Channel channel) {
        this.queue = queue;
        this.connection = connection;
        this.channel = channel;
    }

    static Subscription open(JmsQueue queue, int maxInFlight, TaskContext task) throws IOException {
        return Rabbit.open(queue, task, (connection, channel) -> {
            RabbitReader reader = new RabbitReader(queue, connection, channel);
            channel.addShutdownListener(signal -> reader.mailbox.end(connection.explain(signal)));
            channel.basicQos(maxInFlight);
            channel.basicConsume(
                    queue.name(),
                    false,
                    (consumer, message) -> reader.deliver(
                            message.getEnvelope(), message.getProperties().getMessageId(), message.getBody()),
                    consumer -> reader.mailbox.end(
                            new IOException(queue.broker() + " has removed the queue " + queue.name())));
            return reader;
        });
    }

    private void deliver(Envelope envelope, @Nullable String messageId, byte[] body) throws IOException {
        // A JMS message has its ID within the body.
        long identity = Delivery.identity(RabbitEnvelope.isOne(body) ? "" : messageId, body);
        try {
            mailbox.put(new Delivery(
                    queue.name(),
                    Map.of(),
                    RabbitEnvelope.open(body, queue),
                    identity,
                    envelope.isRedeliver(),
                    () -> acknowledge(envelope.getDeliveryTag())));
        } catch (InterruptedException e) {
            // Or a later acknowledgement would cover this message too.
            mailbox.close();
            throw Trouble.interrupted();
        }
    }

    private void acknowledge(long lastTag) throws IOException {
        try {
            channel.basicAck(lastTag, true);
        } catch (IOException | ShutdownSignalException e) {
            throw connection.explain(e);
        }
    }

    @Override
    public @Nullable Delivery next(long waitMillis) throws IOException {
        return mailbox.take(waitMillis);
    }

    @Override
    public void close() {
        mailbox.close();
        connection.close();
    }
}
