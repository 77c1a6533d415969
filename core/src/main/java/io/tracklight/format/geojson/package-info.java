/** GeoJSON Features, on top of the JSON reader and writer. */
@Internal
package io.tracklight.format.geojson;

import io.tracklight.node.Internal;
