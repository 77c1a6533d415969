/** GeoJSON Features, on top of the JSON reader and writer. */
package io.tracklight.format.geojson;
