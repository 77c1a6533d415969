/** The {@code tracklight} command: one class for each subcommand. */
@Internal
package io.tracklight.cli;

import io.tracklight.node.Internal;
