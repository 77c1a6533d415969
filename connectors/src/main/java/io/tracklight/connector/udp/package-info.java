/** Receives datagrams. */
@Internal
package io.tracklight.connector.udp;

import io.tracklight.node.Internal;
