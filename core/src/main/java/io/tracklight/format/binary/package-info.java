/** Formats whose records are not lines of text. */
@Internal
package io.tracklight.format.binary;

import io.tracklight.node.Internal;
