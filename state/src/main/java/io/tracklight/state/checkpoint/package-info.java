/** Checkpoints: a part from each task that holds state, and a manifest whose arrival commits them together. */
@Internal
package io.tracklight.state.checkpoint;

import io.tracklight.node.Internal;
