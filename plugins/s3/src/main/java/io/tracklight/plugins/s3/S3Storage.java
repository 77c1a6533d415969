package io.tracklight.plugins.s3;

import io.tracklight.store.Folder;
import io.tracklight.store.Location;
import io.tracklight.store.Storage;
import io.tracklight.store.Store;
import java.util.List;
import java.util.Optional;

/** Declares {@code s3://BUCKET/path}, also in Hadoop's spelling. */
public final class S3Storage implements Storage {
    @Override
    public List<String> schemes() {
        return List.of("s3", "s3a");
    }

    @Override
    public Optional<String> fault(Location location) {
        return location.authority().matches("[\\w.-]+")
                ? Optional.empty()
                : Optional.of("write it like `s3://bucket/folder`; AWS_ENDPOINT_URL names a server, and"
                        + " AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY the credentials");
    }

    @Override
    public Store store(Location location) {
        return new S3Store(location);
    }

    @Override
    public Folder folder(Location location) {
        return new S3Folder(location);
    }

    @Override
    public boolean keepsUnsyncedWrites() {
        return false;
    }
}
