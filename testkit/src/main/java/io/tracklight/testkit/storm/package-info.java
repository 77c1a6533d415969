/** A real Storm cluster on this machine, for the integration tests and the benchmark. */
package io.tracklight.testkit.storm;
