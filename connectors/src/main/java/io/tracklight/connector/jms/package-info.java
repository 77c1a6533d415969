/** The queues of ActiveMQ and RabbitMQ. A provider's client library loads only when a task starts. */
@Internal
package io.tracklight.connector.jms;

import io.tracklight.node.Internal;
