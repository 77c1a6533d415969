/** Starts, stops and submits models through the launcher, and follows what their workers report. */
@Internal
package io.tracklight.studio.runs;

import io.tracklight.node.Internal;
