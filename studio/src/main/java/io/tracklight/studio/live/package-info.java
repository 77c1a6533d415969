/** Live layers: each feature's latest state in bounded memory, ways to query and follow it, and the pages' API to it. */
@Internal
package io.tracklight.studio.live;

import io.tracklight.node.Internal;
