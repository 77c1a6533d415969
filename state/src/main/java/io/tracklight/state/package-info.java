/** What a topology keeps between runs, in a {@link io.tracklight.store.Store}. Knows nothing of Storm. */
@Internal
package io.tracklight.state;

import io.tracklight.node.Internal;
