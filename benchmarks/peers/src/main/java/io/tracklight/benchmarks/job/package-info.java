/** The work that every peer does: reading positions, finding fences and writing events. It knows no engine. */
package io.tracklight.benchmarks.job;
