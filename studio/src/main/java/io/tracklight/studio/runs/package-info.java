/** Starts, stops and submits models through the launcher, and follows what their workers report. */
package io.tracklight.studio.runs;
