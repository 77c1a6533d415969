/** Coordinate reference systems: which positions they have, and how to get from one to another. x is always east. */
@Internal
package io.tracklight.operators.crs;

import io.tracklight.node.Internal;
