/** What the spouts and bolts of one worker share, and what each of their tasks needs whatever its node. */
@Internal
package io.tracklight.runtime;

import io.tracklight.node.Internal;
