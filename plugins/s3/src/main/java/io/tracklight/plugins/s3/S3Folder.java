package io.tracklight.plugins.s3;

import io.tracklight.data.Hash;
import io.tracklight.store.Folder;
import io.tracklight.store.Location;
import io.tracklight.store.RangeChannel;
import java.io.IOException;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The objects directly under a prefix. It exists while any object starts with it. */
final class S3Folder implements Folder {
    private final Location location;
    private final Bucket bucket;

    S3Folder(Location location) {
        this.location = location;
        this.bucket = new Bucket(location);
    }

    @Override
    public List<Entry> list(Predicate<String> names) throws IOException {
        List<Bucket.Item> items = bucket.list("", false);
        if (items.isEmpty() && !location.path().isEmpty() && !bucket.holdsObjects()) {
            throw bucket.isObject()
                    ? new NotDirectoryException(location.toString())
                    : new NoSuchFileException(location.toString());
        }
        return items.stream()
                .filter(item -> !item.name().isEmpty() && names.test(item.name()))
                .map(S3Folder::entry)
                .toList();
    }

    @Override
    public @Nullable Entry find(String name) throws IOException {
        try {
            return entry(bucket.head(name));
        } catch (NoSuchFileException absent) {
            return null;
        }
    }

    /** Times are in whole seconds, so only the tag shows that an object was quickly replaced by one of its size. */
    private static Entry entry(Bucket.Item item) {
        return new Entry(
                item.name(), item.size(), item.modified().getEpochSecond() * 1000, Hash.of(item.name() + item.tag()));
    }

    @Override
    public SeekableByteChannel open(String name) throws IOException {
        Bucket.Item opened = bucket.head(name);
        return new RangeChannel(opened.size(), new RangeChannel.Ranges() {
            private volatile boolean changed;

            @Override
            public int read(long offset, byte[] into) throws IOException {
                return bucket.read(name, offset, into, 0).count();
            }

            @Override
            public boolean readIfUnchanged(long offset, byte[] into, int at) throws IOException {
                if (!changed) {
                    Bucket.Part part = bucket.read(name, offset, into, at);
                    changed = part.tag() == null || !part.tag().equals(opened.tag()) || at + part.count() < into.length;
                }
                return !changed;
            }
        });
    }

    @Override
    public String describe(String name) {
        return location.resolve(name).toString();
    }
}
