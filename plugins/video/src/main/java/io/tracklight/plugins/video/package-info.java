/** Receives the frames of MJPEG streams and video files. */
package io.tracklight.plugins.video;
