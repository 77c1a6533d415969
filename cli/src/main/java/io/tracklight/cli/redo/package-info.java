/** Feeds dead letters back through a model. */
package io.tracklight.cli.redo;
