/** Keeps what a node has done to the world outside, apart from the checkpoints. */
@Internal
package io.tracklight.state.ledger;

import io.tracklight.node.Internal;
