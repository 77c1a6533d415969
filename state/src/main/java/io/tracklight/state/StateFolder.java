package io.tracklight.state;

import io.tracklight.data.Hash;
import io.tracklight.state.store.FolderStore;
import io.tracklight.store.Location;
import io.tracklight.store.Store;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Optional;

/** The layout of one topology's store. All that a run resumes from is in one folder, so one rename sets it aside. */
public final class StateFolder {
    private static final String CURRENT = "current";

    public static final String CHECKPOINTS = CURRENT + "/checkpoints";

    /** Exists once a checkpoint has been committed, to tell a first run from one whose checkpoints are gone. */
    public static final String EVER_COMMITTED = CURRENT + "/committed";

    public static final String JOURNALS = CURRENT + "/journals";

    static final String HISTORY = CURRENT + "/history";

    /** Where the workers of a cluster talk to the coordinator. Nothing in it outlasts a run. */
    public static final String BOARD = "board";

    /** Names the last topology that was submitted to start over, which must not do so again when its workers restart. */
    public static final String STARTED_OVER = "started-over";

    private StateFolder() {}

    /** Takes a folder, or the URL of a plug-in's storage. Contacts nothing. */
    public static Store open(String location) {
        return Location.parse(location)
                .map(url -> url.storage().store(url))
                .orElseGet(() -> new FolderStore(Path.of(location)));
    }

    /** The folder of a receiver's journal. */
    public static String journal(String node) {
        return JOURNALS + "/" + fileName(node);
    }

    /** The folder of a node's ledger. */
    public static String ledger(String node) {
        return CURRENT + "/ledgers/" + fileName(node);
    }

    /** The file of the times at which a receiver's partition has moved on without records. */
    public static String clock(String node, long partition) {
        return CURRENT + "/clocks/" + fileName(node) + "/" + HexFormat.of().toHexDigits(partition);
    }

    /** The folder in which a receiver's tasks note how far they may have read past the last checkpoint. */
    public static String readAhead(String node) {
        return CURRENT + "/read-ahead/" + fileName(node);
    }

    /** The hash keeps apart names that differ only in what a file name cannot hold. */
    private static String fileName(String node) {
        String plain = node.replaceAll("[^A-Za-z0-9_-]", "_");
        return plain.substring(0, Math.min(plain.length(), 64)) + "-"
                + HexFormat.of().toHexDigits((int) Hash.of(node));
    }

    /** Moves the saved state out of the way, and returns its new name if there was any. The caller holds the lock. */
    public static Optional<String> setAside(Store store, Instant now) throws IOException {
        if (store.list(CURRENT).isEmpty()) {
            return Optional.empty();
        }
        String name = "set-aside-"
                + DateTimeFormatter.ofPattern("uuuuMMdd'T'HHmmss.SSS'Z'", Locale.ROOT)
                        .withZone(ZoneOffset.UTC)
                        .format(now);
        store.rename(CURRENT, name);
        return Optional.of(name);
    }
}
