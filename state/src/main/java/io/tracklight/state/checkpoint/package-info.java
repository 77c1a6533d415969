/** Checkpoints: a part from each task that holds state, and a manifest whose arrival commits them together. */
package io.tracklight.state.checkpoint;
