/** Runs one model for a long time on objects that come and go, and watches what its process holds. */
package io.tracklight.benchmarks.soak;
