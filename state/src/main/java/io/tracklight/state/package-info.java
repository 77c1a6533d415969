/** What a topology keeps between runs, in a {@link io.tracklight.store.Store}. Knows nothing of Storm. */
package io.tracklight.state;
