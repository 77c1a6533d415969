/** Makes up moving objects. Each position follows from the seed and the time alone, so a rewind costs nothing. */
@Internal
package io.tracklight.connector.simulator;

import io.tracklight.node.Internal;
