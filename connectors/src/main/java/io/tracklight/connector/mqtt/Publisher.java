package io.tracklight.connector.mqtt;

import io.tracklight.connector.net.Pause;
import io.tracklight.data.Batch;
import io.tracklight.expression.Template;
import io.tracklight.net.Trouble;
import io.tracklight.node.Encoder;
import io.tracklight.node.Rejects;
import io.tracklight.node.Sender;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/** Publishes a batch, and waits until the broker has answered for all of it. */
final class Publisher implements Sender {
    private static final int TAKEN_BY_EVERY_BROKER = 8000;
    private static final int HANG_UPS_THAT_REFUSE = 3;
    private static final long PAUSE_MILLIS = 200;

    private final Mqtt mqtt;
    private final String clientId;
    private final Template topic;
    private final boolean retain;
    private final Encoder encoder;
    private final AtomicInteger largestTaken;
    private volatile Connection connection;

    Publisher(Mqtt mqtt, String clientId, Template topic, boolean retain, Encoder encoder, AtomicInteger largestTaken)
            throws IOException {
        this.mqtt = mqtt;
        this.clientId = clientId;
        this.topic = topic;
        this.retain = retain;
        this.encoder = encoder;
        this.largestTaken = largestTaken;
        connection = connect(mqtt, clientId);
    }

    /**
     * In MQTT 3.1.1 a broker does not tell its limit, and hangs up past it. So a message that is larger than all that it
     * has taken goes alone. One figure serves all of a node's publishers, so that an outage casts no new doubt.
     */
    static AtomicInteger largestTakenAtFirst(Mqtt mqtt) {
        return new AtomicInteger(mqtt.version() == Mqtt.Version.V3 ? TAKEN_BY_EVERY_BROKER : Integer.MAX_VALUE);
    }

    private static Connection connect(Mqtt mqtt, String clientId) throws IOException {
        Connection connection = Connection.to(mqtt, clientId);
        try {
            connection.connect(Duration.ZERO);
            return connection;
        } catch (IOException e) {
            connection.close();
            throw e;
        }
    }

    @Override
    public void send(Batch batch, Rejects rejects) throws IOException {
        Encoder.Encoded records = encoder.encode(batch);
        List<String> topics = topic.fill(batch, Topics::level);
        List<Outgoing> messages = new ArrayList<>(batch.size());
        for (int row = 0; row < batch.size(); row++) {
            Outgoing message = new Outgoing(topics.get(row), records.message(row), batch.eventId(row));
            if (!Topics.fits(message.topic)) {
                message.refuse("the topic is empty or longer than 65535 bytes");
            }
            messages.add(message);
        }
        settle(unsettled(messages));
        for (int row = 0; row < batch.size(); row++) {
            String refusal = messages.get(row).refusal;
            if (refusal != null) {
                rejects.reject(batch, row, refusal, "topic " + Trouble.quote(topics.get(row)));
            }
        }
    }

    /**
     * Mosquitto hangs up after each refusal, so sending the whole batch again would never get past one. This goes on
     * with the rest, and with its first message alone, whose refusal the hanging up then cannot cut off.
     */
    private void settle(List<Outgoing> messages) throws IOException {
        int hangUps = 0;
        for (List<Outgoing> rest = messages; !rest.isEmpty(); rest = unsettled(rest)) {
            Outgoing first = rest.get(0);
            int sure = (int) rest.stream()
                    .takeWhile(next -> next.size() <= largestTaken.get())
                    .count();
            try {
                connection.publish(rest.subList(0, hangUps > 0 || sure == 0 ? 1 : sure), retain);
                largestTaken.accumulateAndGet(first.size(), Math::max);
                hangUps = 0;
            } catch (IOException e) {
                if ((hangUps > 0 && sure > 0) || e instanceof InterruptedIOException) {
                    throw e;
                }
                connection.close();
                Pause.forMillis(hangUps * PAUSE_MILLIS);
                connection = connect(mqtt, clientId);
                if (++hangUps == HANG_UPS_THAT_REFUSE) {
                    first.refuse("the broker hangs up on the message, which is larger than any that it has taken");
                    hangUps = 0;
                }
            }
        }
    }

    private static List<Outgoing> unsettled(List<Outgoing> messages) {
        return messages.stream().filter(message -> !message.settled).toList();
    }

    @Override
    public void close() {
        connection.close();
    }
}
