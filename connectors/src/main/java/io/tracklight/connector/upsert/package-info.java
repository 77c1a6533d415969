/** What senders that write by key share: which record of a feature is the newest. Depends on {@code core} alone. */
@Internal
package io.tracklight.connector.upsert;

import io.tracklight.node.Internal;
