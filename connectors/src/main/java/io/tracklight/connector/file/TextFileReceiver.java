package io.tracklight.connector.file;

import io.tracklight.format.Formats;
import io.tracklight.model.Key;
import io.tracklight.model.Settings;
import io.tracklight.model.Text;
import io.tracklight.model.ValueType;
import io.tracklight.node.PlanContext;
import io.tracklight.node.Reading;
import io.tracklight.node.ReceiverPlan;
import io.tracklight.node.ReceiverType;
import io.tracklight.node.Spec;
import io.tracklight.store.Folder;
import io.tracklight.store.Location;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.PatternSyntaxException;

/** Declares the receiver of a folder's files. */
public final class TextFileReceiver implements ReceiverType {
    private static final Key<Text> DIRECTORY_PATH = Key.required(
            "directoryPath",
            ValueType.PATH,
            "The folder: local, or with their plug-ins `hdfs://` or `s3://`. A local file given here is read alone.");
    private static final Key<String> PATTERN = Key.withDefault(
            "fileNamePattern",
            ValueType.TEXT,
            "\"*\"",
            "Reads only files whose names match, such as `*.{csv,csv.gz}`.");
    private static final Spec SPEC = new Spec(
            "TextFileReceiver",
            "receiver",
            "Reads the files of a folder, and those that appear or grow there.",
            """
            Reads plain and gzip files, one at a time: those that it has begun, then the others by name, with numbers by \
            value (`2.csv` before `10.csv`) and rotated files oldest first (`a.log.2`, `a.log.1`, `a.log`). It leaves out \
            subfolders, names that start with `.`, `_`, `~` or `#`, and those that end in `~`, `.tmp`, `.temp`, `.part`, \
            `.partial`, `.filepart`, `.crdownload`, `.swp`, `.inprogress` or `._COPYING_`.

            A file may still be written: a last line without its line end waits for that end. A renamed or rotated file \
            goes on where it was. A replaced or truncated one is read from its start, with new event IDs. A missing \
            folder is waited for. Under `--once` it reads what is there at the start, last lines included, and a missing \
            folder is an error.

            Watching takes about 1% of a core, so among ten thousand files one that grows is noticed only after up to \
            ten seconds; a new one is noticed sooner.

            Each file is noted in the state before it is read, so a replay gives it the same event IDs and the same turn, \
            however it was renamed or rotated meanwhile. Content that has been overwritten or removed cannot be replayed.""",
            List.of(DIRECTORY_PATH, PATTERN, Formats.READER, Formats.METADATA));

    @Override
    public Spec spec() {
        return SPEC;
    }

    @Override
    public ReceiverPlan plan(Settings settings, PlanContext context) {
        Reading reading = Formats.reading(settings, context);
        Predicate<String> names = names(settings, context);
        Optional<Folder> remote =
                context.remotePath(settings.get(DIRECTORY_PATH)).map(Location::folder);
        if (remote.isPresent()) {
            Watched watched = Watched.files(remote.get(), names);
            return new ReceiverPlan.Rewinding(
                    reading, 1, true, (task, positions) -> new FileReceiver(watched, reading, task, positions));
        }
        Path path = context.livePath(settings.get(DIRECTORY_PATH));
        return new ReceiverPlan.Rewinding(reading, 1, true, (task, positions) -> {
            boolean isFile = Files.exists(path) && !Files.isDirectory(path);
            Watched watched = isFile ? Watched.localFile(path) : Watched.files(new LocalFolder(path), names);
            return new FileReceiver(watched, reading, task, positions);
        });
    }

    private static Predicate<String> names(Settings settings, PlanContext context) {
        if (!settings.has(PATTERN)) {
            return name -> true;
        }
        try {
            PathMatcher pattern = FileSystems.getDefault().getPathMatcher("glob:" + settings.get(PATTERN));
            return name -> pattern.matches(Path.of(name));
        } catch (PatternSyntaxException e) {
            throw context.refuse(
                    settings.span(PATTERN), "bad pattern: " + e.getDescription(), "write it like `*.{csv,txt}`");
        }
    }
}
