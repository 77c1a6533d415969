/** The live layers as OGC API Features: Part 1 (Core) in GeoJSON, and Part 3 (Filtering). */
package io.tracklight.studio.ogc;
