/** The journal: it turns a source that cannot rewind into one that can. */
@Internal
package io.tracklight.state.journal;

import io.tracklight.node.Internal;
