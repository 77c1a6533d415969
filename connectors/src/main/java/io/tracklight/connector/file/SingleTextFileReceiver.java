package io.tracklight.connector.file;

import io.tracklight.format.Formats;
import io.tracklight.model.Key;
import io.tracklight.model.Settings;
import io.tracklight.model.Text;
import io.tracklight.model.ValueType;
import io.tracklight.node.PlanContext;
import io.tracklight.node.Reading;
import io.tracklight.node.Receiver;
import io.tracklight.node.ReceiverPlan;
import io.tracklight.node.ReceiverType;
import io.tracklight.node.Spec;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Declares the receiver of one file. */
public final class SingleTextFileReceiver implements ReceiverType {
    private static final Key<Text> FILE_PATH =
            Key.required("filePath", ValueType.PATH, "The file, plain or gzip; or a pipe, such as `/dev/stdin`.");
    private static final Key<Duration> PERIOD = Key.optional(
                    "readInterva",
                    ValueType.DURATION,
                    "The period in which `rowsOneTime` records are read. Default: `sparkParameter.interval`.")
            .alias("readInterval");
    private static final Key<Integer> ROWS = Key.withDefault(
            "rowsOneTime",
            ValueType.whole(0, Integer.MAX_VALUE),
            "0",
            "Records to read in each period; 0 is full speed.");
    private static final Spec SPEC = new Spec(
            "SingleTextFileReceiver",
            "receiver",
            "Reads one file, and follows it as it grows.",
            """
            Reads at full speed unless `readInterva` and `rowsOneTime` pace it. A missing file is waited for, and a last \
            line without its line end waits for that end. Under `--once` the file is read as far as it reached at the \
            start, last line included, and a missing file is an error.

            A restart goes on after the last checkpointed record. A file that was replaced or truncated is read from its \
            start, with new event IDs; it is known by its first 4 KB and the last 256 bytes read. If the old content was \
            rotated to another name in the same folder, its rest is read first.

            A pipe or a device cannot be read again, so it goes through a journal as a socket does, and the run keeps \
            state even under `--once`, which then ends when the writer does. It is neither paced nor unpacked.""",
            List.of(FILE_PATH, PERIOD, ROWS, Formats.READER, Formats.METADATA));

    @Override
    public Spec spec() {
        return SPEC;
    }

    @Override
    public ReceiverPlan plan(Settings settings, PlanContext context) {
        Reading reading = Formats.reading(settings, context);
        Optional<Watched> remote = context.remotePath(settings.get(FILE_PATH))
                .map(url -> Watched.file(url.parent().folder(), url.fileName()));
        if (remote.isPresent()) {
            return ofFile(remote::get, reading, settings, context);
        }
        Path path = context.livePath(settings.get(FILE_PATH));
        if (Files.isDirectory(path)) {
            throw context.refuse(
                    settings.span(FILE_PATH), path + " is a folder", "TextFileReceiver reads the files of a folder");
        }
        if (!Files.exists(path) || Files.isRegularFile(path)) {
            return ofFile(() -> Watched.localFile(path), reading, settings, context);
        }
        if (settings.get(ROWS) > 0) {
            context.diagnostics()
                    .warning(
                            settings.span(ROWS),
                            "a pipe is read as fast as it is written",
                            "save the data to a file to pace it");
        }
        return new ReceiverPlan.Journalled(reading, (task, inlet) -> PipeFeed.start(path, task, inlet));
    }

    private static ReceiverPlan ofFile(
            Supplier<Watched> watched, Reading reading, Settings settings, PlanContext context) {
        int rows = settings.get(ROWS);
        Duration period = settings.find(PERIOD).orElse(context.interval());
        if (settings.has(PERIOD) && !settings.has(ROWS) && !period.isZero()) {
            context.diagnostics()
                    .warning(settings.span(PERIOD), "the file is read at full speed", "add `rowsOneTime` to pace it");
        }
        return new ReceiverPlan.Rewinding(reading, 1, true, (task, positions) -> {
            Receiver file = new FileReceiver(watched.get(), reading, task, positions);
            return rows == 0 || period.isZero() ? file : new PacedReceiver(file, rows, period, System::nanoTime);
        });
    }
}
