/** The main workload on one thread with no engine: a floor for the CPU that an event needs. */
package io.tracklight.benchmarks.loop;
