package io.tracklight.benchmarks.harness;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Follows a run by its offset in the input file. Back-pressure keeps what it has read ahead small and steady. */
final class FileProgress implements Stopwatch.Run {
    private final Path file;
    private final double eventsInAByte;
    private final Supplier<List<ProcessHandle>> processes;
    private @Nullable Path cursor;

    FileProgress(Path file, long events, Supplier<List<ProcessHandle>> processes) throws IOException {
        this.file = file.toRealPath();
        this.eventsInAByte = (double) events / (double) Files.size(file);
        this.processes = processes;
    }

    @Override
    public long events() throws IOException {
        if (cursor == null) {
            for (ProcessHandle process : processes.get()) {
                cursor = new Vitals(process).cursorOn(file).orElse(cursor);
            }
        }
        long offset = cursor == null || !Files.exists(cursor) ? 0 : Vitals.offset(cursor);
        if (offset < 1 << 20) {
            // A program may open the file briefly for a look at its start.
            cursor = null;
        }
        return Math.round((double) offset * eventsInAByte);
    }

    @Override
    public List<ProcessHandle> processes() {
        return processes.get();
    }
}
