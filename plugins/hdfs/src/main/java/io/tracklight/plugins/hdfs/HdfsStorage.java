package io.tracklight.plugins.hdfs;

import io.tracklight.store.Folder;
import io.tracklight.store.Location;
import io.tracklight.store.Storage;
import io.tracklight.store.Store;
import java.util.List;
import java.util.Optional;

/** Declares {@code hdfs://NAMENODE:PORT/path}, and {@code hdfs:///path} on the site's default file system. */
public final class HdfsStorage implements Storage {
    @Override
    public List<String> schemes() {
        return List.of("hdfs");
    }

    @Override
    public Optional<String> fault(Location location) {
        if (!location.authority().matches("([\\w.-]+|\\[[\\p{XDigit}:]+])?(:\\d{1,5})?")) {
            return Optional.of("write it like `hdfs://namenode:8020/folder`; HADOOP_USER_NAME names the user");
        }
        return location.path().contains(":") ? Optional.of("HDFS allows no `:` in a path") : Optional.empty();
    }

    @Override
    public Store store(Location location) {
        return new HdfsStore(location);
    }

    @Override
    public Folder folder(Location location) {
        return new HdfsFolder(location);
    }

    @Override
    public boolean keepsUnsyncedWrites() {
        return true;
    }
}
