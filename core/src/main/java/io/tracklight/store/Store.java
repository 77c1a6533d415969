package io.tracklight.store;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;

/**
 * The files of one topology's state. Names are relative, with {@code /} between their parts. Safe for any thread; on a
 * cluster every worker opens the same store. A name that is absent gives {@link java.nio.file.NoSuchFileException}.
 */
public interface Store {
    /**
     * A file being written. What has been written can be read at once through this store. It survives the process too,
     * unless {@link #keepsUnsyncedWrites} says otherwise.
     */
    abstract class Output extends OutputStream {
        /** Returns once what has been written survives the machine. May be called from another thread than the writer. */
        public abstract void sync() throws IOException;

        @Override
        public void write(int value) throws IOException {
            write(new byte[] {(byte) value}, 0, 1);
        }

        @Override
        public abstract void write(byte[] bytes, int from, int length) throws IOException;
    }

    /** Another run holds the store; the message names it. */
    final class InUse extends IOException {
        public InUse(String holder) {
            super(holder);
        }
    }

    /** Makes a new file, or throws {@link java.nio.file.FileAlreadyExistsException}: of two callers, one wins. */
    Output create(String name) throws IOException;

    /**
     * Makes or replaces a small file. Readers see the old content or the new, never a part.
     *
     * @param durable whether it must survive the machine once this returns
     */
    void put(String name, byte[] content, boolean durable) throws IOException;

    /** Whether the bytes that an {@link Output} has taken but not synced outlive {@code kill -9}. */
    default boolean keepsUnsyncedWrites() {
        return true;
    }

    /** Makes a file that a killed process left unsynced survive the machine, where that takes anything. */
    default void sync(String name) throws IOException {}

    InputStream read(String name, long offset) throws IOException;

    default byte[] get(String name) throws IOException {
        try (InputStream in = read(name, 0)) {
            return in.readAllBytes();
        }
    }

    long size(String name) throws IOException;

    /** The files and folders directly in a folder, sorted, without the folder's name; none if it is absent. */
    List<String> list(String folder) throws IOException;

    /** The names in a folder that are numbers, as those of checkpoints and leases are, from the lowest up. */
    default List<Long> numbers(String folder) throws IOException {
        return list(folder).stream()
                .filter(name -> name.matches("\\d{1,18}"))
                .map(Long::valueOf)
                .sorted()
                .toList();
    }

    /** Removes a file, or a folder with all in it, if it is there. */
    void delete(String name) throws IOException;

    /** Gives a folder a new name. An object store copies all of it, and then removes it. */
    void rename(String folder, String newName) throws IOException;

    /** Keeps other runs out until the result is closed or this process dies. Throws {@link InUse} if one is alive. */
    Closeable lock(String holder) throws IOException;
}
