package io.tracklight.connector.mqtt;

import com.hivemq.client.mqtt.datatypes.MqttQos;
import com.hivemq.client.mqtt.mqtt3.exceptions.Mqtt3SubAckException;
import com.hivemq.client.mqtt.mqtt5.exceptions.Mqtt5SubAckException;
import io.tracklight.connector.broker.Content;
import io.tracklight.connector.broker.Delivery;
import io.tracklight.connector.broker.Mailbox;
import io.tracklight.connector.broker.Subscription;
import io.tracklight.node.Ledger;
import io.tracklight.node.TaskContext;
import java.io.IOException;
import java.security.SecureRandom;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A receiver's session at the broker. The ledger knows its name and what it has subscribed to, or a topic
 * that has left the model would go on delivering.
 */
final class Session implements Subscription {
    private static final String CLIENT = "client";
    private static final String SESSION = "session";
    private static final String FILTER = "filter ";
    private static final Content NO_RECORDS = Content.of(new byte[0]);

    private final Interest interest;
    private final Ledger ledger;
    private final Connection connection;
    private final CompletableFuture<Boolean> delivering = new CompletableFuture<>();
    private final Mailbox mailbox = new Mailbox();

    /** In MQTT 3.1.1 each subscribing brings the retained messages again, although an earlier one has asked for them. */
    private volatile boolean dropsRetained;

    /** Completes once the subscriptions are as the model wants them. */
    private CompletableFuture<?> adjusted = new CompletableFuture<>();

    /** Tells this session's packet IDs from those of the one before. */
    private volatile long number;

    private boolean recorded;

    private Session(Interest interest, Ledger ledger, Connection connection) {
        this.interest = interest;
        this.ledger = ledger;
        this.connection = connection;
    }

    static Subscription open(Interest interest, Function<byte[], Content> unpack, TaskContext task) throws IOException {
        Ledger ledger = task.ledger();
        String clientId = interest.clientId() != null ? interest.clientId() : keptClientId(ledger);
        Session session = new Session(interest, ledger, Connection.to(interest.mqtt(), clientId));
        try {
            // A resumed session delivers at once, and a new one only after the subscribing.
            session.number = keptNumber(ledger, true);
            session.connection.deliverTo(session.mailbox, message -> session.delivery(message, unpack));
            boolean resumed = session.connection.connect(interest.sessionExpiry());
            List<String> earlier = subscribed(ledger);
            if (!resumed && !earlier.isEmpty() && !interest.sessionExpiry().isZero()) {
                task.warn(interest.mqtt().broker() + " has not kept the session " + clientId
                        + ", so what was published while this node was away is lost");
            }
            session.number = keptNumber(ledger, resumed);
            boolean renewal = resumed && earlier.containsAll(interest.filters());
            session.dropsRetained = renewal && interest.mqtt().version() == Mqtt.Version.V3;
            session.adjust(earlier, renewal);
            return session;
        } catch (IOException | RuntimeException e) {
            session.close();
            throw e;
        }
    }

    private static String keptClientId(Ledger ledger) throws IOException {
        Long kept = ledger.entries().get(CLIENT);
        long random = kept != null ? kept : new SecureRandom().nextLong();
        if (kept == null) {
            ledger.put(CLIENT, random);
        }
        ledger.sync();
        return Mqtt.clientId(random);
    }

    private static long keptNumber(Ledger ledger, boolean resumed) throws IOException {
        long number = ledger.entries().getOrDefault(SESSION, 0L);
        if (!resumed) {
            ledger.put(SESSION, ++number);
        }
        ledger.sync();
        return number;
    }

    private static List<String> subscribed(Ledger ledger) {
        return ledger.entries().keySet().stream()
                .filter(key -> key.startsWith(FILTER))
                .map(key -> key.substring(FILTER.length()))
                .toList();
    }

    /** Subscribes in a resumed session too, which may come from a connection that broke before it could. */
    private void adjust(List<String> earlier, boolean renewal) throws IOException {
        adjusted = CompletableFuture.allOf(Stream.concat(
                        interest.filters().stream().map(filter -> connection.subscribe(filter, renewal)),
                        earlier.stream()
                                .filter(filter -> !interest.filters().contains(filter))
                                .map(connection::unsubscribe))
                .toArray(CompletableFuture<?>[]::new));
        // The answers may stand behind more messages than the mailbox holds, so the first message ends the wait too.
        connection.answer(CompletableFuture.anyOf(adjusted, delivering), this::notAdjusted);
        recordOnceAdjusted();
    }

    private void recordOnceAdjusted() throws IOException {
        if (!recorded && adjusted.isDone()) {
            connection.answer(adjusted, this::notAdjusted);
            subscribed(ledger).forEach(filter -> ledger.forget(FILTER + filter));
            interest.filters().forEach(filter -> ledger.put(FILTER + filter, System.currentTimeMillis()));
            ledger.sync();
            recorded = true;
        }
    }

    private IOException notAdjusted(Throwable cause) {
        return cause instanceof Mqtt5SubAckException || cause instanceof Mqtt3SubAckException
                ? new IOException(
                        connection.broker + " refused a subscription to " + String.join(", ", interest.filters())
                                + "; check the user's rights",
                        cause)
                : connection.lost(cause);
    }

    private Delivery delivery(Connection.Incoming message, Function<byte[], Content> unpack) {
        delivering.complete(true);
        return new Delivery(
                message.topic(),
                Map.of(Interest.TOPIC_ATTRIBUTE, message.topic()),
                message.retained() && dropsRetained ? NO_RECORDS : unpack.apply(message.payload()),
                Resent.identity(number, message.header().id(), message.topic(), message.payload()),
                message.header().dup(),
                message.qos() == MqttQos.AT_MOST_ONCE ? null : message.receipt());
    }

    @Override
    public @Nullable Delivery next(long waitMillis) throws IOException {
        recordOnceAdjusted();
        return mailbox.take(waitMillis);
    }

    @Override
    public Predicate<Delivery> repeats(long[] journalled) {
        return new Resent(journalled);
    }

    @Override
    public void acknowledge(List<Delivery.Receipt> receipts) throws IOException {
        for (Delivery.Receipt receipt : receipts) {
            receipt.send();
        }
    }

    @Override
    public void close() {
        mailbox.close();
        connection.close();
    }
}
