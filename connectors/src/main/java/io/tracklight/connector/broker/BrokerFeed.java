package io.tracklight.connector.broker;

import io.tracklight.connector.net.Loop;
import io.tracklight.model.Key;
import io.tracklight.model.Settings;
import io.tracklight.model.ValueType;
import io.tracklight.node.Causes;
import io.tracklight.node.Inlet;
import io.tracklight.node.Messages;
import io.tracklight.node.NodeFailure;
import io.tracklight.node.Reading;
import io.tracklight.node.ReceiverPlan;
import io.tracklight.node.TaskContext;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a subscription up, and acknowledges its messages once the journal has synced them. One sync serves all that
 * came in during the one before, so a faster stream makes larger groups and no message waits for company.
 */
public final class BrokerFeed implements Loop.Step {
    private static final int USUAL_IN_FLIGHT = 500;

    public static final Key<Integer> MAX_IN_FLIGHT = Key.withDefault(
            "maxInFlight",
            ValueType.whole(1, 65535),
            String.valueOf(USUAL_IN_FLIGHT),
            "How many messages the broker may send ahead of their acknowledgements.");

    public static final String HELP = """
            A message holds one or more records. It is acknowledged only once it is synced to the journal, so a crash \
            loses nothing that the broker keeps. One whose acknowledgement is lost in a fault comes again, is known by \
            its ID, and counts once; only a plain AMQP message with no `message_id` counts \
            again. Under `--once` the node finishes when the broker has had nothing for it for 2 seconds.""";

    private static final long WAIT_MILLIS = 100;
    private static final long QUIET_MILLIS = 2000;

    private final Broker broker;
    private final Subscription.Factory factory;
    private final int maxInFlight;
    private final TaskContext task;
    private final Inlet inlet;
    private final Messages messages = new Messages();
    private @Nullable Subscription subscription;
    private @Nullable Predicate<Delivery> repeats;
    private long quietMillis;

    private BrokerFeed(Broker broker, Subscription.Factory factory, int maxInFlight, TaskContext task, Inlet inlet) {
        this.broker = broker;
        this.factory = factory;
        this.maxInFlight = maxInFlight;
        this.task = task;
        this.inlet = inlet;
    }

    /** Plans a receiver that may list {@link #MAX_IN_FLIGHT}. */
    public static ReceiverPlan plan(Settings settings, Reading reading, Broker broker, Subscription.Factory factory) {
        int maxInFlight = settings.find(MAX_IN_FLIGHT).orElse(USUAL_IN_FLIGHT);
        return new ReceiverPlan.Journalled(reading, ReceiverPlan.Journalled.Repeats.KNOWN, (task, inlet) -> {
            Loop loop = Loop.start(new BrokerFeed(broker, factory, maxInFlight, task, inlet), () -> {}, task);
            return () -> Loop.stop(List.of(loop));
        });
    }

    @Override
    public boolean run(Loop loop) throws IOException {
        try {
            if (subscription == null) {
                subscription = factory.open(task, maxInFlight);
                repeats = null;
                quietMillis = 0;
                task.info("connected to " + broker);
            }
            quietMillis = takeGroup(subscription) ? 0 : quietMillis + WAIT_MILLIS;
        } catch (IOException e) {
            close();
            throw e;
        } catch (RuntimeException e) {
            inlet.fail(new NodeFailure("cannot read from " + broker + ": " + Causes.of(e), e));
            return false;
        }
        // Not for the connection alone, which a second client with the same name would end again at once.
        if (quietMillis == 0 || quietMillis >= QUIET_MILLIS) {
            loop.recovered();
        }
        if (task.once() && quietMillis >= QUIET_MILLIS) {
            inlet.finish();
            return false;
        }
        return true;
    }

    /** Returns whether there was any message. */
    private boolean takeGroup(Subscription from) throws IOException {
        // Half of the window, so that the broker sends the other half during the sync.
        int most = (maxInFlight + 1) / 2;
        List<Delivery.Receipt> receipts = new ArrayList<>();
        int taken = 0;
        try {
            for (; taken < most; taken++) {
                Delivery delivery = from.next(taken == 0 ? WAIT_MILLIS : 0);
                if (delivery == null) {
                    break;
                }
                if (repeats == null) {
                    repeats = from.repeats(inlet.lastIdentities());
                }
                if (!repeats.test(delivery)) {
                    write(delivery);
                }
                if (delivery.receipt() != null) {
                    receipts.add(delivery.receipt());
                }
            }
        } finally {
            messages.moveTo(inlet);
        }
        if (!receipts.isEmpty()) {
            inlet.sync();
            from.acknowledge(receipts);
        }
        return taken > 0;
    }

    private void write(Delivery delivery) throws IOException {
        Content content = delivery.content();
        if (content.flaw() != null) {
            messages.moveTo(inlet);
            inlet.reject(delivery.origin(), content.flaw(), content.bytes(), delivery.identity());
            return;
        }
        messages.buffer().append(content.bytes());
        messages.end(delivery.origin(), delivery.attributes(), delivery.identity());
        if (messages.isFull()) {
            messages.moveTo(inlet);
        }
    }

    @Override
    public void close() throws IOException {
        try (Subscription closing = subscription) {
            subscription = null;
        }
    }
}
