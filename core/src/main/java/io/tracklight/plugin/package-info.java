/** Loads the jars that add nodes, formatters and storage. */
@Internal
package io.tracklight.plugin;

import io.tracklight.node.Internal;
