/** Receives and sends lines over plain TCP, as a client or as a server. */
@Internal
package io.tracklight.connector.socket;

import io.tracklight.node.Internal;
