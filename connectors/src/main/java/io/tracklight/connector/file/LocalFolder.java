package io.tracklight.connector.file;

import static java.util.Objects.requireNonNull;

import io.tracklight.data.Hash;
import java.io.IOException;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A folder of this machine. */
record LocalFolder(Path path) implements Folder {
    static LocalFolder around(Path file) {
        Path parent = file.toAbsolutePath().getParent();
        return new LocalFolder(parent == null ? file : parent);
    }

    static long key(BasicFileAttributes file) {
        return file.fileKey() == null ? 0 : Hash.of(file.fileKey().toString());
    }

    @Override
    public List<Entry> list(Predicate<String> names) throws IOException {
        List<Entry> entries = new ArrayList<>();
        try (DirectoryStream<Path> files = Files.newDirectoryStream(path)) {
            for (Path file : files) {
                String name = file.getFileName().toString();
                Entry entry = names.test(name) ? entry(file, name) : null;
                if (entry != null) {
                    entries.add(entry);
                }
            }
        } catch (DirectoryIteratorException e) {
            throw requireNonNull(e.getCause());
        }
        return entries;
    }

    @Override
    public @Nullable Entry find(String name) throws IOException {
        return entry(path.resolve(name), name);
    }

    private static @Nullable Entry entry(Path file, String name) throws IOException {
        try {
            BasicFileAttributes found = Files.readAttributes(file, BasicFileAttributes.class);
            return found.isRegularFile()
                    ? new Entry(name, found.size(), found.lastModifiedTime().toMillis(), key(found))
                    : null;
        } catch (NoSuchFileException e) {
            return null;
        }
    }

    @Override
    public SeekableByteChannel open(String name) throws IOException {
        return Files.newByteChannel(path.resolve(name));
    }

    @Override
    public String describe(String name) {
        return path.resolve(name).toString();
    }
}
