/** The main workload as Storm is usually written: a tuple for each event, anchored and acked. */
package io.tracklight.benchmarks.storm;
