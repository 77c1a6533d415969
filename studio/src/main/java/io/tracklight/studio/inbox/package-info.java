/** The notifications that runs have sent to the studio. */
@Internal
package io.tracklight.studio.inbox;

import io.tracklight.node.Internal;
