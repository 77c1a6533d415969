package io.tracklight.connector.kafka;

import io.tracklight.connector.net.Address;
import io.tracklight.model.Key;
import io.tracklight.model.Settings;
import io.tracklight.model.Text;
import io.tracklight.model.ValueType;
import io.tracklight.node.PlanContext;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * How a receiver or sender reaches its brokers.
 *
 * @param servers as {@code bootstrap.servers} takes them
 */
record KafkaSettings(String servers, Map<String, String> properties) {
    static final Key<String> SERVERS =
            Key.required("servers", ValueType.TEXT, "Brokers as `host:port`, with commas between them.");
    static final Key<Map<Text, String>> PROPERTIES = Key.withDefault(
            "properties",
            ValueType.mapOf(ValueType.VERBATIM),
            "{}",
            "Properties for Kafka's client, such as those for SASL and TLS. Passwords, keys and `sasl.jaas.config` are secret.");

    private static final String FORMAT = "the node's format reads and writes the bytes";
    private static final String PROMISE = "another value could lose records or their order; remove it";
    private static final Map<String, String> RESERVED = Map.ofEntries(
            Map.entry("bootstrap.servers", "use `servers`"),
            Map.entry("group.id", "use `groupid`"),
            Map.entry("auto.offset.reset", "use `offset` and `whenOffsetIsLost`"),
            Map.entry("enable.auto.commit", "offsets are committed after each checkpoint"),
            Map.entry("key.serializer", FORMAT),
            Map.entry("value.serializer", FORMAT),
            Map.entry("key.deserializer", FORMAT),
            Map.entry("value.deserializer", FORMAT),
            Map.entry("acks", PROMISE),
            Map.entry("retries", PROMISE),
            Map.entry("delivery.timeout.ms", PROMISE),
            Map.entry("transactional.id", "transactions are not used; a repeated record has the same event ID"));
    private static final Pattern TOPIC = Pattern.compile("[a-zA-Z0-9._-]{1,249}");

    static KafkaSettings of(Settings settings, PlanContext context) {
        Map<String, String> properties = new HashMap<>();
        settings.get(PROPERTIES).forEach((name, value) -> {
            String hint = RESERVED.get(name.value().strip());
            if (hint == null) {
                properties.put(name.value().strip(), value);
            } else {
                context.diagnostics().warning(name.span(), "`" + name + "` is ignored: Tracklight sets it", hint);
            }
        });
        List<Address> brokers =
                Address.parseAll(List.of(settings.get(SERVERS).split(",")), settings.span(SERVERS), context);
        return new KafkaSettings(brokers.stream().map(Address::toString).collect(Collectors.joining(",")), properties);
    }

    static String topic(Text name, PlanContext context) {
        if (!TOPIC.matcher(name.value()).matches()) {
            throw context.refuse(
                    name.span(), "`" + name + "` cannot be a topic's name", "use letters, digits, `.`, `_` and `-`");
        }
        return name.value();
    }

    /** A client's properties: the model's over those defaults. */
    Map<String, Object> over(Map<String, ?> defaults) {
        Map<String, Object> all = new HashMap<>(defaults);
        all.put("enable.metrics.push", false);
        all.put("metric.reporters", "");
        all.putAll(properties);
        all.put("bootstrap.servers", servers);
        return all;
    }

    @Override
    public String toString() {
        return "Kafka at " + servers;
    }
}
