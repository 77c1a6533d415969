/**
 * Finds the fences at a position. Fences are JTS polygons, known by their place in a list; nothing here knows of
 * records or models.
 */
@Internal
package io.tracklight.operators.fence.index;

import io.tracklight.node.Internal;
