/** The queues of ActiveMQ and RabbitMQ. A provider's client library loads only when a task starts. */
package io.tracklight.connector.jms;
