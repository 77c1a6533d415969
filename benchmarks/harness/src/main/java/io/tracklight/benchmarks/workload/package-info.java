/** What is measured: the workloads as data, and the seeded generators of their inputs and fences. */
package io.tracklight.benchmarks.workload;
