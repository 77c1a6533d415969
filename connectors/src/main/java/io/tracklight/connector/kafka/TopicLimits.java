package io.tracklight.connector.kafka;

import io.tracklight.node.NodeFailure;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.UnsupportedVersionException;

/**
 * What a topic refuses. The producer must know beforehand: it would retry an oversized batch for ever, and a message
 * without the key that a compacted topic needs fails its neighbours too.
 *
 * @param maxBytes 0 where unknown
 */
record TopicLimits(int maxBytes, boolean needsKey) {
    private static final TopicLimits UNKNOWN = new TopicLimits(0, false);

    /** Also proves that the brokers answer. */
    static TopicLimits of(KafkaSettings kafka, String topic) throws IOException {
        ConfigResource resource = new ConfigResource(ConfigResource.Type.TOPIC, topic);
        try (Cluster cluster = new Cluster(kafka)) {
            return cluster.askOfTopic(
                            admin -> admin.describeConfigs(List.of(resource)).all())
                    .map(configs -> configs.get(resource))
                    .map(config -> new TopicLimits(
                            Integer.parseInt(value(config, "max.message.bytes", "0")),
                            value(config, "cleanup.policy", "").contains("compact")))
                    .orElse(UNKNOWN);
        } catch (NodeFailure e) {
            // A user may be allowed to write a topic and yet not to see its settings.
            if (e.getCause() instanceof AuthorizationException || e.getCause() instanceof UnsupportedVersionException) {
                return UNKNOWN;
            }
            throw e;
        }
    }

    private static String value(Config config, String name, String fallback) {
        return Optional.ofNullable(config.get(name)).map(ConfigEntry::value).orElse(fallback);
    }
}
