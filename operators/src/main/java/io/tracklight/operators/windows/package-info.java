/** Nodes that count, sum up and watch values by any key: running counts, windows and trends. */
package io.tracklight.operators.windows;
