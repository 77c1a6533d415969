/** What the nodes of message brokers share: the address and login, and acknowledging only what is safe. */
@Internal
package io.tracklight.connector.broker;

import io.tracklight.node.Internal;
