/** How records and markers travel between tasks: key groups, numbered channels, and the wire form. */
@Internal
package io.tracklight.grouping;

import io.tracklight.node.Internal;
