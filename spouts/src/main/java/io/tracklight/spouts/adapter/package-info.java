/** Runs a user's own spout as a receiver: its tuples go into the journal, and are acked once they are on disk. */
@Internal
package io.tracklight.spouts.adapter;

import io.tracklight.node.Internal;
