/** The nodes that test positions against fences, and what they remember of each object. */
package io.tracklight.operators.fence;
