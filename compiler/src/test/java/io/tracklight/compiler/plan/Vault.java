package io.tracklight.compiler.plan;

import io.tracklight.store.Folder;
import io.tracklight.store.Location;
import io.tracklight.store.Storage;
import io.tracklight.store.Store;
import java.util.List;
import java.util.Optional;

/** A storage that models can be planned for, but not run on. */
public final class Vault implements Storage {
    @Override
    public List<String> schemes() {
        return List.of("vault");
    }

    @Override
    public Optional<String> fault(Location location) {
        return location.authority().isEmpty() ? Optional.of("name a bucket") : Optional.empty();
    }

    @Override
    public Store store(Location location) {
        throw new AssertionError("compiling opens no store");
    }

    @Override
    public Folder folder(Location location) {
        throw new AssertionError("no test reads " + location);
    }

    @Override
    public boolean keepsUnsyncedWrites() {
        return false;
    }
}
