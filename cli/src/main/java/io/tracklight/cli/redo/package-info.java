/** Feeds dead letters back through a model. */
@Internal
package io.tracklight.cli.redo;

import io.tracklight.node.Internal;
