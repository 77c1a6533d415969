/** The one spout that drives any receiver, and the checkpoint coordinator. */
package io.tracklight.spouts;
