package io.tracklight.store;

import java.io.IOException;
import java.nio.channels.SeekableByteChannel;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** All that the file receivers need of a file system. What is absent gives a {@link java.nio.file.NoSuchFileException}. */
public interface Folder {
    /**
     * A file as it is now.
     *
     * @param key stays the same through a rename and differs between files; 0 where the file system has none
     */
    record Entry(String name, long size, long modifiedMillis, long key) {}

    /** The files directly in the folder whose names pass the test, in any order. */
    List<Entry> list(Predicate<String> names) throws IOException;

    /** The file of that name, or null. */
    @Nullable
    Entry find(String name) throws IOException;

    /** A number that is cheap to get and changes when a file is added, renamed or removed; constant if there is none. */
    default long stamp() {
        return 0;
    }

    SeekableByteChannel open(String name) throws IOException;

    /** The file's whole path, for messages. */
    String describe(String name);
}
