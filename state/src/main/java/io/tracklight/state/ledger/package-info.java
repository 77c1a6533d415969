/** Keeps what a node has done to the world outside, apart from the checkpoints. */
package io.tracklight.state.ledger;
