/** Geometry that formats and nodes share. */
@Internal
package io.tracklight.geo;

import io.tracklight.node.Internal;
