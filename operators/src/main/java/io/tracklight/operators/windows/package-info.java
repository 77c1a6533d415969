/** Nodes that count, sum up and watch values by any key: running counts, windows and trends. */
@Internal
package io.tracklight.operators.windows;

import io.tracklight.node.Internal;
