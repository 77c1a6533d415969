/** What the network protocols share. Depends on none of them. */
@Internal
package io.tracklight.connector.net;

import io.tracklight.node.Internal;
