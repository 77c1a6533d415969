/** What the nodes of message brokers share: the address and login, and acknowledging only what is safe. */
package io.tracklight.connector.broker;
