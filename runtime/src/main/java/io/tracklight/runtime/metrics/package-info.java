/** The figures that tasks keep, and the endpoint where Prometheus reads them. */
package io.tracklight.runtime.metrics;
