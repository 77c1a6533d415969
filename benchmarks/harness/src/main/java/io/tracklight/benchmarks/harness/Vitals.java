package io.tracklight.benchmarks.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What Linux and the JVM tell about a running process. */
public record Vitals(ProcessHandle process) {
    /** User and system time on all threads. */
    double cpuSeconds() throws IOException {
        String stat = Files.readString(proc("stat"));
        String[] cells = stat.substring(stat.lastIndexOf(')') + 2).split(" ");
        // Linux reports hundredths of a second, whatever its own tick is.
        return (Long.parseLong(cells[11]) + Long.parseLong(cells[12])) / 100.0;
    }

    /** What it has read that was not in the page cache. */
    double megabytesFromDisk() throws IOException {
        return (double) number(proc("io"), "read_bytes:") / (1 << 20);
    }

    public double peakMegabytes() throws IOException {
        return number(proc("status"), "VmHWM:") / 1024.0;
    }

    public double residentMegabytes() throws IOException {
        return number(proc("status"), "VmRSS:") / 1024.0;
    }

    public long threads() throws IOException {
        return number(proc("status"), "Threads:");
    }

    public List<Path> descriptors() throws IOException {
        try (Stream<Path> descriptors = Files.list(proc("fd"))) {
            return descriptors.toList();
        }
    }

    /** What a full collection leaves. */
    public double liveHeapMegabytes() throws IOException {
        // A JVM in another process namespace may have had this ID, and so this socket. Without it, ours makes a new
        // one.
        Files.deleteIfExists(Path.of("/tmp/.java_pid" + process.pid()));
        String jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd").toString();
        Process histogram = new ProcessBuilder(jcmd, Long.toString(process.pid()), "GC.class_histogram")
                .redirectErrorStream(true)
                .start();
        String text = new String(histogram.getInputStream().readAllBytes(), UTF_8).strip();
        String[] last = text.substring(text.lastIndexOf('\n') + 1).split("\\s+");
        if (!last[0].equals("Total")) {
            throw new BenchmarkFailure("jcmd could not weigh the heap: " + text);
        }
        return Long.parseLong(last[2]) / (double) (1 << 20);
    }

    /** The file that {@link #offset} takes, if the process has that one open. */
    Optional<Path> cursorOn(Path realPath) throws IOException {
        for (Path descriptor : descriptors()) {
            try {
                if (Files.readSymbolicLink(descriptor).equals(realPath)) {
                    return Optional.of(proc("fdinfo").resolve(descriptor.getFileName()));
                }
            } catch (NoSuchFileException closedMeanwhile) {
                // Then it is not being read.
            }
        }
        return Optional.empty();
    }

    static long offset(Path cursor) throws IOException {
        return number(cursor, "pos:");
    }

    private static long number(Path file, String label) throws IOException {
        String text = Files.readString(file);
        if (!text.contains(label)) {
            throw new IOException(file + " has no " + label);
        }
        return Long.parseLong(text.substring(text.indexOf(label)).split("\\s+", 3)[1]);
    }

    private Path proc(String name) {
        return Path.of("/proc", Long.toString(process.pid()), name);
    }
}
