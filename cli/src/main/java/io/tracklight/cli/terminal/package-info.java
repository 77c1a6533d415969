/** What a person at a terminal sees and presses: the live panel, tables, and Ctrl-C. It knows nothing of models. */
@Internal
package io.tracklight.cli.terminal;

import io.tracklight.node.Internal;
