/** Compact state by key, for nodes that remember millions of objects: primitive arrays, and no object for a key. */
package io.tracklight.keyed;
