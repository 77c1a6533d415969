/**
 * How the coordinator and the tasks talk. Storm cannot send a tuple to a spout, and may drop any other, so orders and
 * reports go through a store: in memory within one process, else the topology's state store.
 */
@Internal
package io.tracklight.runtime.board;

import io.tracklight.node.Internal;
