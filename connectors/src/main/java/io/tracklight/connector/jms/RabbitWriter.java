package io.tracklight.connector.jms;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.ShutdownSignalException;
import io.tracklight.connector.net.Reconnecting;
import io.tracklight.data.Batch;
import io.tracklight.net.Trouble;
import io.tracklight.node.Encoder;
import io.tracklight.node.Rejects;
import io.tracklight.node.Sender;
import io.tracklight.node.TaskContext;
import java.io.IOException;
import java.util.Comparator;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Sends each batch to RabbitMQ, and waits until the broker has confirmed all of it. */
final class RabbitWriter implements Sender {
    private static final int PERSISTENT = 2;
    private static final Pattern TOO_LARGE = Pattern.compile("^PRECONDITION_FAILED - message size \\d+ is larger than");

    private final JmsQueue queue;
    private final Rabbit connection;
    private final Channel channel;
    private final boolean plain;
    private final Encoder encoder;
    private volatile boolean returned;

    private RabbitWriter(JmsQueue queue, Rabbit connection, Channel channel, boolean plain, Encoder encoder) {
        this.queue = queue;
        this.connection = connection;
        this.channel = channel;
        this.plain = plain;
        this.encoder = encoder;
    }

    /** Sends plain AMQP messages, or those of RabbitMQ's JMS client. */
    static Sender open(JmsQueue queue, boolean plain, Encoder encoder, TaskContext task) throws IOException {
        return Rabbit.open(queue, task, (connection, channel) -> {
            RabbitWriter writer = new RabbitWriter(queue, connection, channel, plain, encoder);
            channel.confirmSelect();
            // The broker confirms a message that it has no queue for, but returns it first.
            channel.addReturnListener(message -> writer.returned = true);
            return writer;
        });
    }

    @Override
    public void send(Batch batch, Rejects rejects) throws IOException {
        Encoder.Encoded records = encoder.encode(batch);
        boolean taken;
        try {
            try (Burst burst = new Burst(connection.socket())) {
                for (int row = 0; row < batch.size(); row++) {
                    String eventId = batch.eventId(row);
                    // The ID goes in once: with both, the broker takes a third fewer messages.
                    AMQP.BasicProperties properties = new AMQP.BasicProperties.Builder()
                            .deliveryMode(PERSISTENT)
                            .messageId(plain ? eventId : null)
                            .headers(plain ? null : Map.of(JmsQueue.EVENT_ID, eventId))
                            .build();
                    byte[] body = records.message(row);
                    channel.basicPublish(
                            "",
                            queue.name(),
                            true,
                            properties,
                            plain ? body : RabbitEnvelope.seal(body, eventId, queue));
                }
            }
            taken = channel.waitForConfirms();
        } catch (IOException | ShutdownSignalException e) {
            Optional<String> tooLarge =
                    Rabbit.reply(e).filter(words -> TOO_LARGE.matcher(words).find());
            throw tooLarge.isEmpty()
                    ? connection.explain(e)
                    : new Reconnecting.TooLarge(largest(records), 0, tooLarge.get(), e);
        } catch (InterruptedException e) {
            throw Trouble.interrupted();
        }
        if (!taken || returned) {
            throw new IOException(queue.broker() + " did not take all messages: the queue " + queue.name() + " is "
                    + (returned ? "gone" : "full or failing"));
        }
    }

    /** The broker does not say which message it means, but this one is past its limit if any is. */
    private static int largest(Encoder.Encoded records) {
        return IntStream.range(0, records.count())
                .boxed()
                .max(Comparator.comparingInt(row -> records.ends()[row] - records.start(row)))
                .orElseThrow();
    }

    @Override
    public void close() {
        connection.close();
    }
}
