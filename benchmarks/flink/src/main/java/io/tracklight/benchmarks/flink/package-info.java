/** The workloads as a Flink DataStream job on an embedded cluster. */
package io.tracklight.benchmarks.flink;
