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
import java.util.BitSet;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Sends each batch to RabbitMQ, and waits until the broker has confirmed all of it. */
final class RabbitWriter implements Sender {
    private static final int PERSISTENT = 2;
    private static final Pattern TOO_LARGE =
            Pattern.compile("^PRECONDITION_FAILED - message size \\d+ is larger than [a-z ]+(\\d{1,18})");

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
                    channel.basicPublish("", queue.name(), true, properties, body(records.message(row), eventId));
                }
            }
            taken = channel.waitForConfirms();
        } catch (IOException | ShutdownSignalException e) {
            throw explain(e, batch, records);
        } catch (InterruptedException e) {
            throw Trouble.interrupted();
        }
        if (!taken || returned) {
            throw new IOException(queue.broker() + " did not take all messages: the queue " + queue.name() + " is "
                    + (returned ? "gone" : "full or failing"));
        }
    }

    /** The broker does not say which message is too large, but it does name its limit. */
    private IOException explain(Exception failure, Batch batch, Encoder.Encoded records) throws IOException {
        String reply = Rabbit.reply(failure).orElse("");
        Matcher limit = TOO_LARGE.matcher(reply);
        BitSet large = new BitSet();
        if (limit.find()) {
            for (int row = 0; row < batch.size(); row++) {
                large.set(row, body(records.message(row), batch.eventId(row)).length > Long.parseLong(limit.group(1)));
            }
        }
        return large.isEmpty() ? connection.explain(failure) : new Reconnecting.TooLarge(0, large::get, reply, failure);
    }

    private byte[] body(byte[] record, String eventId) throws IOException {
        return plain ? record : RabbitEnvelope.seal(record, eventId, queue);
    }

    @Override
    public void close() {
        connection.close();
    }
}
