/** The one bolt that drives any operator or sender. */
@Internal
package io.tracklight.bolts;

import io.tracklight.node.Internal;
