package io.tracklight.connector.file;

import io.tracklight.node.NodeFailure;
import io.tracklight.store.Folder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The files that a receiver is after.
 *
 * @param onlyName the one file to read; null for all that pass {@code names}
 */
public record Watched(Folder folder, @Nullable String onlyName, Predicate<String> names) {
    public static Watched file(Folder folder, String name) {
        return new Watched(folder, name, FileNames::holdsData);
    }

    /** Those that pass the test and are neither hidden nor temporary. */
    public static Watched files(Folder folder, Predicate<String> names) {
        return new Watched(folder, null, name -> FileNames.holdsData(name) && names.test(name));
    }

    static Watched localFile(Path file) {
        if (Files.exists(file) && !Files.isRegularFile(file)) {
            throw new NodeFailure(
                    file + " was not there at the start, and is now not an ordinary file; make a pipe before the run");
        }
        return file(LocalFolder.around(file), String.valueOf(file.getFileName()));
    }

    String describe() {
        return folder.describe(onlyName == null ? "" : onlyName);
    }
}
