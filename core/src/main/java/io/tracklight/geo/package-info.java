/** Geometry that formats and nodes share. */
package io.tracklight.geo;
