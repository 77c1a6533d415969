/**
 * The nodes that measure, clean and watch the tracks of moving objects. They take positions from the stream's CRS to
 * the WGS 84 ellipsoid, and measure there.
 */
@Internal
package io.tracklight.operators.tracks;

import io.tracklight.node.Internal;
