/** Times each connector beside a bare loop on its client library. A connector is one {@code Row}, listed in {@code Rows}. */
package io.tracklight.benchmarks.connectors;
