/** Makes up moving objects. Each position follows from the seed and the time alone, so a rewind costs nothing. */
package io.tracklight.connector.simulator;
