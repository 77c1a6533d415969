/** The studio's server, put together from the features in the packages below. */
@Internal
package io.tracklight.studio;

import io.tracklight.node.Internal;
