/** Reads and writes files. Receivers reach theirs only through {@link io.tracklight.store.Folder}. */
package io.tracklight.connector.file;
