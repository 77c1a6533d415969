package io.tracklight.it.faults;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tracklight.it.Command;
import io.tracklight.it.Tracklight;
import io.tracklight.state.StateFolder;
import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A fleet, its model and its fault-free output, in a folder of their own. */
final class Scene {
    private static final Pattern STEP = Pattern.compile("\"step\":(\\d+),");

    private final Tracklight tracklight;
    private final String name;
    final Path folder;
    final Path faultFree;

    /** The model must write to {@code ${OUT}}, among others. */
    Scene(Tracklight tracklight, String name, long seed, int records, String model) throws IOException {
        this.tracklight = tracklight;
        this.name = name;
        folder = tracklight.write(name + "/fleet.streaming", model).getParent();
        faultFree = folder.resolve("fault-free.jsonl");
        tracklight.write(name + "/track.csv", Fleet.csv(seed, records));
        tracklight.write(name + "/fences.geojson", Fleet.fences());
        tracklight.write(name + "/fault-free.streaming", fileToFile(""));
        tracklight
                .run("run", name + "/fault-free.streaming", "--once", "--set", "OUT=" + faultFree)
                .exitsWith(0);
    }

    static String fileToFile(String tracklightKeys) {
        return Fleet.model(Fleet.fileFeed(), Map.of("Out", Fleet.fileSender("${OUT:-out.jsonl}")), tracklightKeys);
    }

    Path model() {
        return folder.resolve("fleet.streaming");
    }

    Path out() {
        return folder.resolve("out.jsonl");
    }

    Path state() {
        return folder.resolve("state/fleet");
    }

    Path deadLetters() {
        return folder.resolve("state/fleet.rejected.jsonl");
    }

    /** Options that hold {@code =} are variables. */
    Command start(String... options) {
        List<String> arguments = new ArrayList<>(List.of("run", name + "/fleet.streaming"));
        for (String option : options) {
            arguments.addAll(option.contains("=") ? List.of("--set", option) : List.of(option));
        }
        return tracklight.start(arguments.toArray(String[]::new));
    }

    Verdict verdict() throws IOException {
        return Verdict.of(faultFree, out());
    }

    /** Oldest first, half-written ones included. */
    List<File> checkpoints() {
        File[] folders = state().resolve(StateFolder.CHECKPOINTS).toFile().listFiles();
        return Stream.of(folders == null ? new File[0] : folders)
                .sorted(Comparator.comparingLong(checkpoint -> Long.parseLong(checkpoint.getName())))
                .toList();
    }

    List<File> committedCheckpoints() {
        return checkpoints().stream()
                .filter(checkpoint -> new File(checkpoint, "manifest").exists())
                .toList();
    }

    /** Waits closely enough to catch a checkpoint under way. Returns false if nothing comes of it in that time. */
    static boolean watch(Duration patience, BooleanSupplier condition) {
        long deadline = System.nanoTime() + patience.toNanos();
        while (!condition.getAsBoolean()) {
            if (System.nanoTime() - deadline > 0) {
                return false;
            }
            LockSupport.parkNanos(200_000);
        }
        return true;
    }

    /** Whether the output's end shows that the run is past that line of the input. */
    static boolean hasReached(Path output, int step) {
        try (RandomAccessFile file = new RandomAccessFile(output.toFile(), "r")) {
            byte[] tail = new byte[(int) Math.min(file.length(), 2000)];
            file.seek(file.length() - tail.length);
            file.readFully(tail);
            return STEP.matcher(new String(tail, UTF_8))
                    .results()
                    .anyMatch(found -> Integer.parseInt(found.group(1)) >= step);
        } catch (IOException notYetOrBeingMended) {
            return false;
        }
    }
}
