/** Real message brokers on loopback, each for as long as a test needs it. */
@Internal
package io.tracklight.testkit.broker;

import io.tracklight.node.Internal;
