/** A real Kafka broker for tests. A module that uses it adds {@code kafka_2.13} to its test dependencies. */
@Internal
package io.tracklight.testkit.kafka;

import io.tracklight.node.Internal;
