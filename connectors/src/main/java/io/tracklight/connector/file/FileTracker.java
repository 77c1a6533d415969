package io.tracklight.connector.file;

import io.tracklight.connector.file.TrackedFile.Stage;
import io.tracklight.node.NodeFailure;
import io.tracklight.node.TaskContext;
import io.tracklight.store.Folder;
import io.tracklight.store.Folder.Entry;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Works out, from one look at the folder to the next, which files are new, longer, renamed, replaced or gone. */
final class FileTracker {
    private static final long COPY_QUIET_MILLIS = 1000;
    private static final long COPY_LONGEST_MILLIS = 60_000;
    private static final long SIGHTING_NANOS = TimeUnit.MILLISECONDS.toNanos(20);

    private final Watched watched;
    private final Folder folder;
    private final TaskContext task;
    private final Generations generations = new Generations();
    private final Sightings sightings;
    /** By present name. */
    private final Map<String, TrackedFile> present = new HashMap<>();
    /** Those whose content is not under their name any more, until it turns up or their decoder has been emptied. */
    private final Set<TrackedFile> lost = new LinkedHashSet<>();
    /** When each file that may be a copy in the making was first seen. */
    private Map<String, Long> copies = new HashMap<>();

    private boolean missing;
    private boolean replayed;

    FileTracker(Watched watched, TaskContext task, Map<String, byte[]> positions) {
        this.watched = watched;
        this.folder = watched.folder();
        this.task = task;
        this.sightings = new Sightings(task, positions);
        new TreeMap<>(positions).forEach((name, position) -> {
            if (name.equals(Sightings.POSITION)) {
                return;
            }
            if (name.equals(Generations.POSITION)) {
                generations.restore(position);
                return;
            }
            TrackedFile file = new TrackedFile(position);
            if (name.equals(file.entry().name())) {
                present.put(name, file);
            } else {
                lost.add(file);
            }
        });
    }

    /** Looks at the folder, and returns the files with something to do, in the order to read them. */
    List<TrackedFile> scan() throws IOException {
        if (!replayed) {
            List<TrackedFile> sighted = sightings.replay();
            // The checkpoint may have known a file that had not been begun, also under an earlier name.
            Set<String> identities = sighted.stream().map(TrackedFile::identity).collect(Collectors.toSet());
            present.values().removeIf(file -> identities.contains(file.identity()));
            lost.removeIf(file -> identities.contains(file.identity()));
            sighted.forEach(this::recall);
            replayed = true;
        }
        Map<String, Entry> entries;
        try {
            entries = look();
        } catch (NoSuchFileException e) {
            noteMissing(true);
            return List.of();
        }
        String only = watched.onlyName();
        noteMissing(only != null && !entries.containsKey(only));
        checkTracked(entries);
        if (!lost.isEmpty()) {
            followRenames(entries.values());
        }
        admit(
                only == null
                        ? entries.values()
                        : Stream.ofNullable(entries.get(only)).toList());
        return due(entries);
    }

    /** Tracks a file as it was when an earlier attempt began to read it. */
    private void recall(TrackedFile file) {
        TrackedFile before = present.get(file.entry().name());
        if (before != null) {
            lose(before);
        }
        present.put(file.entry().name(), file);
        if (!file.entry().name().equals(file.firstName())) {
            generations.retire(file);
        }
    }

    private void noteMissing(boolean now) {
        if (now && task.once()) {
            throw new NodeFailure(watched.describe() + " does not exist; relative paths start at the model's folder");
        }
        if (now && !missing) {
            task.warn(watched.describe() + " does not exist; waiting for it");
        }
        missing = now;
    }

    /** The whole folder; or, while a single file and those it was rotated to are where they were, only them. */
    private Map<String, Entry> look() throws IOException {
        Map<String, Entry> entries = new HashMap<>();
        String only = watched.onlyName();
        boolean moved = only == null || !lost.isEmpty();
        if (only != null) {
            Set<String> names = new HashSet<>(present.keySet());
            names.add(only);
            for (String name : names) {
                Entry entry = folder.find(name);
                TrackedFile file = present.get(name);
                if (entry != null) {
                    entries.put(name, entry);
                }
                moved |= file != null
                        && (entry == null || entry.key() != file.entry().key() || !holds(entry, file));
            }
        }
        if (moved) {
            folder.list(watched.names()).forEach(entry -> entries.put(entry.name(), entry));
        }
        return entries;
    }

    private boolean holds(Entry entry, TrackedFile file) throws IOException {
        return entry.equals(file.entry()) || FileCursor.startsWith(folder, entry.name(), file.known());
    }

    private void checkTracked(Map<String, Entry> entries) throws IOException {
        Set<Long> keys = null;
        for (TrackedFile file : List.copyOf(present.values())) {
            Entry entry = entries.get(file.entry().name());
            if (file.entry().equals(entry)) {
                continue;
            }
            boolean same = entry != null && holds(entry, file);
            if (entry != null && same && entry.key() != file.entry().key()) {
                // A new file can start like the old one, which may live on under another name.
                keys = keys != null
                        ? keys
                        : entries.values().stream().map(Entry::key).collect(Collectors.toSet());
                same = !keys.contains(file.entry().key());
            }
            if (entry != null && same) {
                file.seenAs(entry);
            } else {
                lose(file);
            }
        }
    }

    /** The file's content is not under its name any more. */
    void lose(TrackedFile file) {
        present.remove(file.entry().name());
        generations.retire(file);
        lost.add(file);
    }

    private void followRenames(Collection<Entry> entries) throws IOException {
        Map<Long, TrackedFile> byKey = new HashMap<>();
        Map<String, List<TrackedFile>> byFirstName = new HashMap<>();
        for (TrackedFile file : lost) {
            byKey.put(file.entry().key(), file);
            byFirstName
                    .computeIfAbsent(file.firstName(), name -> new ArrayList<>())
                    .add(file);
        }
        byKey.remove(0L);
        // Keys first, since files that start alike could take each other's places by name.
        for (Entry entry : entries) {
            follow(entry, Stream.ofNullable(byKey.get(entry.key())).toList());
        }
        for (Entry entry : entries) {
            for (String name : FileNames.beforeRotation(entry.name())) {
                follow(entry, byFirstName.getOrDefault(name, List.of()));
            }
        }
    }

    private void follow(Entry entry, List<TrackedFile> candidates) throws IOException {
        for (TrackedFile file : candidates) {
            if (!present.containsKey(entry.name()) && lost.contains(file) && continues(entry, file)) {
                lost.remove(file);
                file.seenAs(entry);
                present.put(entry.name(), file);
            }
        }
    }

    private boolean continues(Entry entry, TrackedFile file) throws IOException {
        if (watched.onlyName() != null
                && !file.firstName().equals(watched.onlyName())
                && !entry.name().equals(watched.onlyName())) {
            return false;
        }
        // Where nothing has been read there is no content to know it by, and keys are used again.
        return file.known().length() == 0
                ? entry.key() == file.entry().key() && entry.name().startsWith(file.firstName() + ".")
                : FileCursor.startsWith(folder, entry.name(), file.known());
    }

    private void admit(Collection<Entry> entries) {
        Map<String, Long> stillCopying = new HashMap<>();
        List<Entry> found = new ArrayList<>();
        long now = System.currentTimeMillis();
        for (Entry entry : entries) {
            if (present.containsKey(entry.name())) {
                continue;
            }
            long since = copies.getOrDefault(entry.name(), now);
            if (!task.once() && now - since < COPY_LONGEST_MILLIS && mayBeCopy(entry, now)) {
                stillCopying.put(entry.name(), since);
            } else {
                found.add(entry);
            }
        }
        copies = stillCopying;
        for (Entry entry : found) {
            int generation = generations.next(entry.name());
            if (generation > 0) {
                task.info(folder.describe(entry.name()) + " was replaced or truncated; reading it from its start");
            }
            present.put(entry.name(), new TrackedFile(entry, generation));
        }
    }

    /** Rotation may copy or pack a file first, and only then empty or remove it. */
    private boolean mayBeCopy(Entry entry, long now) {
        return Math.abs(now - entry.modifiedMillis()) < COPY_QUIET_MILLIS
                && FileNames.beforeRotation(entry.name()).stream().anyMatch(present::containsKey);
    }

    private List<TrackedFile> due(Map<String, Entry> entries) {
        Map<String, TrackedFile> sorted = new TreeMap<>();
        present.forEach((name, file) -> {
            if (file.stage() == Stage.READING || (task.once() && file.stage() == Stage.CAUGHT_UP)) {
                sorted.put(rank(file) + FileNames.sortKey(name, entries::containsKey) + name, file);
            }
        });
        List<TrackedFile> due = new ArrayList<>(lost);
        // A single file that is away may come back, and then goes on where it was.
        due.removeIf(file -> missing && file.entry().name().equals(watched.onlyName()));
        due.addAll(sorted.values());
        return due;
    }

    /** Begun files come first, and then those that were about to be, in that order, so that a replay keeps it. */
    private static String rank(TrackedFile file) {
        if (file.read().length() > 0) {
            return "0";
        }
        return file.known().length() > 0 ? "1" + HexFormat.of().toHexDigits(file.sighting()) : "2";
    }

    /** To be called before a file is read. Those that follow it are noted too, for a moment, so that one sync serves many. */
    void sight(TrackedFile file, Iterable<TrackedFile> following) throws IOException {
        if (file.needsSighting()) {
            long start = System.nanoTime();
            note(file);
            for (Iterator<TrackedFile> next = following.iterator();
                    next.hasNext() && System.nanoTime() - start < SIGHTING_NANOS; ) {
                note(next.next());
            }
        }
        sightings.sync();
    }

    private void note(TrackedFile file) throws IOException {
        if (file.needsSighting() && !isLost(file)) {
            file.knowBy(FileCursor.startOf(folder, file.entry()));
            sightings.note(file);
        }
    }

    void committed(Map<String, byte[]> positions) throws IOException {
        sightings.committed(positions);
    }

    boolean isLost(TrackedFile file) {
        return lost.contains(file);
    }

    void forget(TrackedFile file) {
        lost.remove(file);
    }

    Map<String, byte[]> positions() {
        Map<String, byte[]> positions = new HashMap<>();
        present.forEach((name, file) -> positions.put(name, file.position()));
        lost.forEach(file -> positions.put("/gone/" + file.identity(), file.position()));
        generations.saveTo(positions);
        sightings.saveTo(positions);
        return positions;
    }

    Collection<TrackedFile> files() {
        return present.values();
    }
}
