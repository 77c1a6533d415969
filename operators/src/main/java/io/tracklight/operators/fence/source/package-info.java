/** Loads the fences that a node's {@code connection} names: a reader for each kind of file, and the rules they share. */
@Internal
package io.tracklight.operators.fence.source;

import io.tracklight.node.Internal;
