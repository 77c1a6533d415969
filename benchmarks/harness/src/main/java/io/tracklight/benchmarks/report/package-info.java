/** Saves the rounds as they come, and holds them against the targets in tables and a chart. */
package io.tracklight.benchmarks.report;
