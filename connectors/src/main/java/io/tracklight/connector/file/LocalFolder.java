package io.tracklight.connector.file;

import static java.util.Objects.requireNonNull;

import io.tracklight.data.Hash;
import io.tracklight.store.Folder;
import java.io.IOException;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A folder of this machine. */
final class LocalFolder implements Folder {
    private static final char UNDECODABLE = 0xFFFD;

    private final Path path;
    /** Files whose names are not valid in the system's encoding, by their percent-encoded names. */
    private final Map<String, Path> oddlyNamed = new HashMap<>();

    LocalFolder(Path path) {
        this.path = path;
    }

    Path path() {
        return path;
    }

    private String nameOf(Path file) {
        String name = file.getFileName().toString();
        if (name.indexOf(UNDECODABLE) >= 0) {
            String encoded = file.toUri().getRawPath().replaceFirst("/$", "");
            name = encoded.substring(encoded.lastIndexOf('/') + 1);
            oddlyNamed.put(name, file);
        }
        return name;
    }

    private Path fileOf(String name) {
        return oddlyNamed.getOrDefault(name, path.resolve(name));
    }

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
        oddlyNamed.clear();
        try (DirectoryStream<Path> files = Files.newDirectoryStream(path)) {
            for (Path file : files) {
                String name = nameOf(file);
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
        return entry(fileOf(name), name);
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
    public long stamp() {
        return path.toFile().lastModified();
    }

    @Override
    public SeekableByteChannel open(String name) throws IOException {
        return Files.newByteChannel(fileOf(name));
    }

    @Override
    public String describe(String name) {
        return path.resolve(name).toString();
    }
}
