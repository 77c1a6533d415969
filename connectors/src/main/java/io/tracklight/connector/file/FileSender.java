package io.tracklight.connector.file;

import io.tracklight.connector.console.ConsoleSender;
import io.tracklight.data.Schema;
import io.tracklight.format.Formats;
import io.tracklight.model.Key;
import io.tracklight.model.Settings;
import io.tracklight.model.Text;
import io.tracklight.model.ValueType;
import io.tracklight.node.Encoder;
import io.tracklight.node.PlanContext;
import io.tracklight.node.SenderPlan;
import io.tracklight.node.SenderType;
import io.tracklight.node.Spec;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** Declares the sender that appends to a file. */
public final class FileSender implements SenderType {
    private static final Set<String> STANDARD_OUTPUT = Set.of("/dev/stdout", "/dev/fd/1", "/proc/self/fd/1");
    private static final Key<Text> FILE_PATH =
            Key.required("filePath", ValueType.PATH, "The file, pipe or device. Missing folders are made.");
    private static final Spec SPEC = new Spec(
            "FileSender",
            "sender",
            "Appends one record per line to a file.",
            """
            Records are on disk before a checkpoint commits. A file has one writer: a second node or run is refused. If \
            the file is moved or removed, as by rotation, a new one is started.

            While it writes `NAME`, a hidden `.NAME.writing` stands beside it. With that, a write that a crash or a full \
            disk tore is taken back, and its records are written again. An unfinished line that came after the last known \
            write is moved to `.NAME.unfinished`. Any other last line without its line end stays, and gets one.

            Pipes and devices confirm nothing, so they can lose what was in flight. `/dev/stdout` acts as `ConsoleSender`.""",
            List.of(FILE_PATH, Formats.FORMATTER));

    @Override
    public Spec spec() {
        return SPEC;
    }

    @Override
    public SenderPlan plan(Settings settings, Schema input, PlanContext context) {
        Supplier<Encoder> encoders = Formats.writing(settings, input, context);
        Path path = context.livePath(settings.get(FILE_PATH));
        if (STANDARD_OUTPUT.contains(path.toString())) {
            return ConsoleSender.planFor(encoders);
        }
        if (Files.isDirectory(path)) {
            throw context.refuse(
                    settings.span(FILE_PATH), path + " is a folder", "name a file, such as " + path.resolve("out.txt"));
        }
        return new SenderPlan(
                1,
                !isPipeOrDevice(path),
                task -> isPipeOrDevice(path)
                        ? new PipeWriter(path, encoders.get(), task)
                        : new RotatedFile(path, encoders.get(), task));
    }

    /** A descriptor counts even where it leads to a file, since whoever opened it writes there too. */
    private static boolean isPipeOrDevice(Path path) {
        return path.startsWith("/dev/stderr")
                || path.startsWith("/dev/fd")
                || (Files.exists(path) && !Files.isRegularFile(path));
    }
}
