/** HTTP nodes, and the client set-up that every protocol on top of HTTP shares. */
@Internal
package io.tracklight.connector.http;

import io.tracklight.node.Internal;
