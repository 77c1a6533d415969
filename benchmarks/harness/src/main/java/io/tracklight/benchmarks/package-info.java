/** The command behind {@code benchmarks/run}. */
package io.tracklight.benchmarks;
