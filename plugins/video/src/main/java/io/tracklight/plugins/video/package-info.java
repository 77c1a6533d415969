/** Receives the frames of MJPEG streams and video files. */
@Internal
package io.tracklight.plugins.video;

import io.tracklight.node.Internal;
