/** The built-in stores. */
@Internal
package io.tracklight.state.store;

import io.tracklight.node.Internal;
