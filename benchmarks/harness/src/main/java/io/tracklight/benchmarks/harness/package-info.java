/** Runs each contender as its own process, compares their outputs, and reports their speed. */
package io.tracklight.benchmarks.harness;
