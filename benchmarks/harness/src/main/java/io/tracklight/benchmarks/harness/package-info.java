/** Runs each contender as its own process, compares their outputs, and measures them. */
package io.tracklight.benchmarks.harness;
