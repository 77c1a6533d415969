/** Reads and writes files. Receivers reach theirs only through {@link io.tracklight.store.Folder}. */
@Internal
package io.tracklight.connector.file;

import io.tracklight.node.Internal;
