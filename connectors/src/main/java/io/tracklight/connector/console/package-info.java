/** Writes records to standard output. */
@Internal
package io.tracklight.connector.console;

import io.tracklight.node.Internal;
