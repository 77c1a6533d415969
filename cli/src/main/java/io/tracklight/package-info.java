/** The entry point of a packaged model. */
@Internal
package io.tracklight;

import io.tracklight.node.Internal;
