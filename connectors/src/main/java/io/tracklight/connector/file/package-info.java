/** Reads and writes files. Receivers reach theirs only through {@link io.tracklight.connector.file.Folder}. */
package io.tracklight.connector.file;
