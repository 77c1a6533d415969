/** iServer's DataFlow service, at iServer's paths, over the live layers. */
package io.tracklight.studio.dataflow;
