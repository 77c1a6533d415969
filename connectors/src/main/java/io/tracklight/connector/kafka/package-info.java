/**
 * Reads and writes Kafka topics. The two node declarations and {@code KafkaSettings} name no class of Kafka's, so its
 * client loads only when a task opens.
 */
@Internal
package io.tracklight.connector.kafka;

import io.tracklight.node.Internal;
