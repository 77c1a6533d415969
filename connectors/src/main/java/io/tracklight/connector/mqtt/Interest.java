package io.tracklight.connector.mqtt;

import io.tracklight.connector.broker.Broker;
import io.tracklight.connector.broker.BrokerFeed;
import io.tracklight.connector.broker.Content;
import io.tracklight.format.Formats;
import io.tracklight.model.ChosenFormat;
import io.tracklight.model.Key;
import io.tracklight.model.Settings;
import io.tracklight.model.Text;
import io.tracklight.model.ValueType;
import io.tracklight.node.PlanContext;
import io.tracklight.node.Reading;
import io.tracklight.node.ReceiverPlan;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What an MQTT receiver subscribes to, and in which session.
 *
 * @param clientId null for one that is made at the first run and kept with the state
 */
record Interest(Mqtt mqtt, List<String> filters, @Nullable String clientId, Duration sessionExpiry) {
    static final String TOPIC_ATTRIBUTE = "topic";

    private static final Key<List<Text>> TOPICS = Key.required(
                    "topics",
                    ValueType.listOf(ValueType.NAME),
                    "The topic filters, in which `+` is any one level and a final `#` is all below.")
            .alias("topic");
    private static final Key<String> CLIENT_ID = Key.optional(
            "clientId",
            ValueType.TEXT,
            "The name of the session, which no other client may use. Default: a random one, kept with the state.");
    private static final Key<Duration> SESSION_EXPIRY = Key.withDefault(
            "sessionExpiry",
            ValueType.DURATION,
            "\"7d\"",
            "How long the broker keeps messages while the node is away; 0 keeps none. In MQTT 3.1.1 any other value"
                    + " leaves it to the broker.");

    static List<Key<?>> keys(Key<ChosenFormat> reader) {
        return Broker.keysBefore(Mqtt.VERSION, TOPICS, CLIENT_ID, SESSION_EXPIRY, reader, Formats.METADATA);
    }

    /** Plans a receiver that lists the {@link #keys}, and gives its reader what {@code unpack} makes of each payload. */
    static ReceiverPlan plan(
            Settings settings, ChosenFormat reader, Function<byte[], Content> unpack, PlanContext context) {
        Reading reading = Formats.reading(settings, reader, List.of(TOPIC_ATTRIBUTE), context);
        List<String> filters = settings.get(TOPICS).stream()
                .map(filter -> Topics.filter(filter, context))
                .distinct()
                .toList();
        if (filters.isEmpty()) {
            throw context.refuse(settings.span(TOPICS), "no topic is given", "add one, like `[\"fleet/#\"]`");
        }
        Interest interest = new Interest(
                Mqtt.of(settings, context),
                filters,
                settings.find(CLIENT_ID).filter(id -> !id.isEmpty()).orElse(null),
                settings.get(SESSION_EXPIRY));
        return BrokerFeed.plan(
                settings,
                reading,
                interest.mqtt().broker(),
                (task, maxInFlight) -> Session.open(interest, unpack, task));
    }
}
