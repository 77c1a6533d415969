package io.tracklight.store;

import java.util.List;
import java.util.Optional;

/**
 * A remote file system, named by the scheme of a URL. Implementations are listed in {@code
 * META-INF/services/io.tracklight.store.Storage}. No method contacts anything: a store or folder connects when it is
 * first used, and again after a failure.
 */
public interface Storage {
    /** In lower case, such as {@code s3}. */
    List<String> schemes();

    /** What is wrong with a URL, as far as can be told without the service. */
    default Optional<String> fault(Location location) {
        return Optional.empty();
    }

    /** A topology's state. */
    Store store(Location location);

    /** A folder that a receiver reads. Safe for any thread. */
    Folder folder(Location location);

    /** Whether the bytes that a {@link Store.Output} has taken but not synced outlive {@code kill -9}. */
    boolean keepsUnsyncedWrites();
}
