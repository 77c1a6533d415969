/** The live layers as OGC API Features: Part 1 (Core) in GeoJSON, and Part 3 (Filtering). */
@Internal
package io.tracklight.studio.ogc;

import io.tracklight.node.Internal;
