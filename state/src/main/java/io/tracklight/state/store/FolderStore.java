package io.tracklight.state.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.tracklight.node.Causes;
import io.tracklight.store.Store;
import java.io.Closeable;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;

/** A store in a local or shared folder. */
public final class FolderStore implements Store {
    /** Closing any descriptor of a file drops this process's lock on it, so a locked one is never opened again. */
    private static final Set<Path> LOCKED = ConcurrentHashMap.newKeySet();

    /** Past the holder's name, which Windows would not let others read if it were locked. */
    private static final long LOCKED_BYTE = 1 << 20;

    private final Path root;

    public FolderStore(Path root) {
        this.root = root.toAbsolutePath().normalize();
    }

    @Override
    public Output create(String name) throws IOException {
        Path file = root.resolve(name);
        Files.createDirectories(parent(file));
        Files.createFile(file);
        return new FileOutput(file);
    }

    @Override
    public void put(String name, byte[] content, boolean durable) throws IOException {
        Path file = root.resolve(name);
        Files.createDirectories(parent(file));
        Path draft = file.resolveSibling("." + file.getFileName() + "."
                + Long.toHexString(ThreadLocalRandom.current().nextLong()));
        try {
            try (FileOutputStream out = new FileOutputStream(draft.toFile())) {
                out.write(content);
                if (durable) {
                    out.getFD().sync();
                }
            }
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            Files.deleteIfExists(draft);
            throw e;
        }
        if (durable) {
            syncFolders(file);
        }
    }

    @Override
    public void sync(String name) throws IOException {
        Path file = root.resolve(name);
        try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
            channel.force(true);
        }
        syncFolders(file);
    }

    @Override
    public InputStream read(String name, long offset) throws IOException {
        return Channels.newInputStream(Files.newByteChannel(root.resolve(name)).position(offset));
    }

    @Override
    public long size(String name) throws IOException {
        return Files.size(root.resolve(name));
    }

    @Override
    public List<String> list(String folder) throws IOException {
        try (Stream<Path> entries = Files.list(root.resolve(folder))) {
            return entries.map(entry -> entry.getFileName().toString())
                    .filter(name -> !name.startsWith("."))
                    .sorted()
                    .toList();
        } catch (NoSuchFileException absent) {
            return List.of();
        } catch (UncheckedIOException e) {
            throw new IOException(Causes.of(e), e);
        }
    }

    @Override
    public void delete(String name) throws IOException {
        delete(root.resolve(name));
    }

    private static void delete(Path path) throws IOException {
        if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
            try (var entries = Files.newDirectoryStream(path)) {
                for (Path entry : entries) {
                    delete(entry);
                }
            }
        }
        Files.deleteIfExists(path);
    }

    @Override
    public void rename(String folder, String newName) throws IOException {
        syncFolders(Files.move(root.resolve(folder), root.resolve(newName), StandardCopyOption.ATOMIC_MOVE));
    }

    @Override
    public Closeable lock(String holder) throws IOException {
        Path path = Files.createDirectories(root).toRealPath().resolve("lock");
        if (!LOCKED.add(path)) {
            throw new InUse("another run in this process");
        }
        try {
            RandomAccessFile file = takeLock(path, holder);
            return () -> {
                try (file) {
                    file.setLength(0);
                } finally {
                    LOCKED.remove(path);
                }
            };
        } catch (IOException e) {
            LOCKED.remove(path);
            throw e;
        }
    }

    private static RandomAccessFile takeLock(Path path, String holder) throws IOException {
        RandomAccessFile file = new RandomAccessFile(path.toFile(), "rw");
        try {
            if (file.getChannel().tryLock(LOCKED_BYTE, 1, false) == null) {
                String other = Files.readString(path);
                throw new InUse(other.isBlank() ? "another run" : other);
            }
            file.setLength(0);
            file.write(holder.getBytes(UTF_8));
            return file;
        } catch (IOException e) {
            file.close();
            throw e;
        }
    }

    /** A new file survives the machine only once the folders that lead to it do. */
    private void syncFolders(Path file) throws IOException {
        if (File.separatorChar == '\\') {
            return; // Windows cannot open a folder, and journals its entries by itself.
        }
        for (Path folder = parent(file); folder != null && folder.startsWith(root); folder = folder.getParent()) {
            try (FileChannel channel = FileChannel.open(folder)) {
                channel.force(true);
            }
        }
    }

    private static Path parent(Path file) {
        return requireNonNull(file.getParent());
    }

    @Override
    public String toString() {
        return root.toString();
    }

    /** A stream and not a channel, which an interrupt of any one writer would close for all. */
    private final class FileOutput extends Output {
        private final Path file;
        private final FileOutputStream out;
        private volatile boolean listed;

        FileOutput(Path file) throws IOException {
            this.file = file;
            this.out = new FileOutputStream(file.toFile());
        }

        @Override
        public void write(byte[] bytes, int from, int length) throws IOException {
            out.write(bytes, from, length);
        }

        @Override
        public void sync() throws IOException {
            out.getFD().sync();
            if (!listed) {
                syncFolders(file);
                listed = true;
            }
        }

        @Override
        public void close() throws IOException {
            out.close();
        }
    }
}
