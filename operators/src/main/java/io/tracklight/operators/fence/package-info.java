/** The nodes that test positions against fences, and what they remember of each object. */
@Internal
package io.tracklight.operators.fence;

import io.tracklight.node.Internal;
