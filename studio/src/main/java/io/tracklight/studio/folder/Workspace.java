package io.tracklight.studio.folder;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tracklight.state.store.FolderStore;
import io.tracklight.store.Store;
import io.tracklight.studio.web.Refusal;
import io.tracklight.studio.web.Sha256;
import io.tracklight.studio.web.WebServer;
import java.io.Closeable;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Reads and saves the files of the studio's folder. It holds the folder's lock until it is closed. */
public final class Workspace implements Closeable {
    private static final int LARGEST_FILE = WebServer.LARGEST_REQUEST / 2;

    private final Path root;
    private final Closeable lock;

    /** A file's text, with a version that changes whenever its bytes do. */
    public record Document(String text, String version) {}

    public Workspace(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            throw new IOException(folder + " is not a folder");
        }
        root = folder.toRealPath();
        Files.createDirectories(data());
        if (isPosix(data())) {
            // It holds the tokens.
            Files.setPosixFilePermissions(data(), PosixFilePermissions.fromString("rwx------"));
        }
        try {
            lock = store().lock("process " + ProcessHandle.current().pid());
        } catch (Store.InUse e) {
            throw new IOException("a studio is open in " + root + " already (" + e.getMessage() + "): use that one");
        }
    }

    /** With no symbolic link in it. */
    public Path root() {
        return root;
    }

    /** Where the studio keeps what it stores. No page can open it. */
    public Path data() {
        return root.resolve(".tracklight").resolve("studio");
    }

    /** {@link #data()}, with atomic writes. */
    public Store store() {
        return new FolderStore(data());
    }

    /** Whether a path, which need not exist, leads to a place in the folder that is not hidden, once links are followed. */
    public boolean holds(Path path) {
        try {
            Path real = real(root.resolve(path));
            return real.startsWith(root) && !isHidden(root.relativize(real));
        } catch (IOException brokenLink) {
            return false;
        }
    }

    private static boolean isHidden(Path relative) {
        for (Path part : relative) {
            if (part.toString().startsWith(".")) {
                return true;
            }
        }
        return false;
    }

    /** Part by part, since a link may come after a folder that does not exist and a {@code ..}. */
    private static Path real(Path path) throws IOException {
        Path parent = path.getParent();
        Path next =
                parent == null ? path : real(parent).resolve(path.getFileName()).normalize();
        return Files.exists(next, LinkOption.NOFOLLOW_LINKS) ? next.toRealPath() : next;
    }

    /** Where a relative path from a page leads. One that the folder does not {@linkplain #holds hold} is refused. */
    public Path resolve(String name) throws IOException {
        try {
            if (holds(Path.of(name))) {
                return real(root.resolve(name));
            }
        } catch (InvalidPathException e) {
            throw new Refusal(400, "`" + name + "` cannot be a file's name: " + e.getReason());
        }
        throw new Refusal(
                403, "`" + name + "` is hidden or outside the studio's folder, so the studio does not open it.");
    }

    public Document read(String name) throws IOException {
        byte[] content = contentOf(name).orElseThrow(() -> new Refusal(404, "There is no file `" + name + "`."));
        try {
            return new Document(
                    UTF_8.newDecoder().decode(ByteBuffer.wrap(content)).toString(), Sha256.hex(content));
        } catch (CharacterCodingException e) {
            throw new Refusal(422, "`" + name + "` is not UTF-8 text. Save it as UTF-8, and open it again.");
        }
    }

    private Optional<byte[]> contentOf(String name) throws IOException {
        Path file = resolve(name);
        if (!Files.exists(file)) {
            return Optional.empty();
        } else if (!Files.isRegularFile(file)) {
            throw new Refusal(400, "`" + name + "` is not a file.");
        }
        checkSize(name, Files.size(file));
        return Optional.of(Files.readAllBytes(file));
    }

    private static void checkSize(String name, long size) {
        if (size > LARGEST_FILE) {
            throw new Refusal(
                    413, "`" + name + "` is larger than the studio's limit of " + (LARGEST_FILE >> 20) + " MB.");
        }
    }

    /**
     * Replaces a file whole or not at all, and returns its new version.
     *
     * @param version the one that was read, or null for a file that must not exist yet
     */
    public synchronized String save(String name, String text, @Nullable String version) throws IOException {
        Path file = resolve(name);
        byte[] content = text.getBytes(UTF_8);
        checkSize(name, content.length);
        checkUnchanged(name, version);
        if (version != null && !Files.isWritable(file)) {
            throw new Refusal(403, "`" + name + "` is read-only.");
        }
        Path draft = Files.createDirectories(Objects.requireNonNull(file.getParent()))
                .resolve("." + UUID.randomUUID());
        try {
            try (FileOutputStream out = new FileOutputStream(draft.toFile())) {
                if (version != null && isPosix(file)) {
                    Files.setPosixFilePermissions(draft, Files.getPosixFilePermissions(file));
                }
                out.write(content);
                out.getFD().sync();
            }
            // Syncing takes long enough for an editor to save meanwhile.
            checkUnchanged(name, version);
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
        return Sha256.hex(content);
    }

    private void checkUnchanged(String name, @Nullable String version) throws IOException {
        String current = contentOf(name).map(Sha256::hex).orElse(null);
        if (!Objects.equals(current, version)) {
            String change = version == null
                    ? "exists already"
                    : current == null ? "was deleted elsewhere" : "was changed elsewhere";
            throw new Refusal(409, "`" + name + "` " + change + ".");
        }
    }

    private static boolean isPosix(Path path) {
        return Files.getFileAttributeView(path, PosixFileAttributeView.class) != null;
    }

    @Override
    public void close() throws IOException {
        lock.close();
    }
}
