/** Coordinate reference systems: which positions they have, and how to get from one to another. x is always east. */
package io.tracklight.operators.crs;
