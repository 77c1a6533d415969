/**
 * Event time. A receiver's {@link io.tracklight.time.SourceClock} gives each record the watermark of its partition, and
 * tells the nodes downstream how far time has come. Those that follow time are wrapped by {@link
 * io.tracklight.time.Timing}. All times are microseconds since 1970.
 */
package io.tracklight.time;
