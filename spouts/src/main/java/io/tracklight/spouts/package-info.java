/** The one spout that drives any receiver, and the checkpoint coordinator. */
@Internal
package io.tracklight.spouts;

import io.tracklight.node.Internal;
