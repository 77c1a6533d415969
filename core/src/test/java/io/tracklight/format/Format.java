package io.tracklight.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.tracklight.data.Batch;
import io.tracklight.data.Source;
import io.tracklight.model.Binder;
import io.tracklight.model.Diagnostics;
import io.tracklight.model.Settings;
import io.tracklight.model.Span;
import io.tracklight.model.Text;
import io.tracklight.node.Encoder;
import io.tracklight.node.Intake;
import io.tracklight.node.PlanContext;
import io.tracklight.node.Reading;
import io.tracklight.node.StreamDecoder;
import io.tracklight.node.Unplannable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A planned reader to try input on. Settings are JSON with single quotes; a field is {@code name:TYPE[:source]}. */
final class Format implements PlanContext {
    static final Source SOURCE = Source.of("test", "line");

    private final Diagnostics diagnostics = new Diagnostics();
    final Reading reading;

    Format(String className, String keys, String fields, String metadata) {
        String infos = Arrays.stream(fields.split(" "))
                .map(field -> field.split(":"))
                .map(part -> "{'name':'" + part[0] + "','nType':'" + part[1] + "'"
                        + (part.length < 3
                                ? ""
                                : (part[2].contains("[") ? ",'expression':'" : ",'source':'") + part[2] + "'")
                        + "}")
                .collect(Collectors.joining(","));
        reading = Formats.reading(
                bind(
                        "{'reader':{'className':'" + className + "'," + keys + "},'metadata':{'fieldInfos':[" + infos
                                + "]," + metadata + "}}",
                        true),
                this);
    }

    static Path shared(String relative) {
        Path path = Path.of(System.getProperty("tracklight.root", ".."), "../shared/data", relative);
        assumeTrue(Files.exists(path));
        return path;
    }

    private Settings bind(String json, boolean reads) {
        return new Binder(diagnostics)
                .bind(
                        json.replace('\'', '"'),
                        reads ? List.of(Formats.READER, Formats.METADATA) : List.of(Formats.FORMATTER))
                .orElseThrow(() -> new AssertionError(diagnostics.all()));
    }

    Encoder encoder(String className, String keys) {
        return Formats.writing(
                        bind("{'formatter':{'className':'" + className + "'," + keys + "}}", false),
                        reading.schema(),
                        this)
                .get();
    }

    String write(String className, String keys, Batch batch) {
        Encoder encoder = encoder(className, keys);
        Encoder.Encoded encoded = encoder.encode(batch);
        return new String(encoder.preamble(), UTF_8) + new String(encoded.bytes(), 0, encoded.length(), UTF_8);
    }

    Run read(String text) {
        return read(text.getBytes(UTF_8));
    }

    /** Reads the input whole, and checks that random cuts, with and without restarts, give the same. */
    Run read(byte[] input) {
        Run whole = new Run().feed(input, 0, input.length).end(true);
        SplittableRandom random = new SplittableRandom(input.length);
        for (int round = 0; round < (input.length < 2000 ? 4 : 1); round++) {
            Run cut = new Run();
            int longest = input.length > 2000 ? input.length / 20 : round < 2 ? 1 : 30;
            for (int at = 0; at < input.length; ) {
                int length = Math.min(input.length - at, 1 + random.nextInt(longest));
                cut.feed(input, at, length);
                at += length;
                if (round % 2 == 0) {
                    cut.decoder = reading.stream(SOURCE, cut.decoder.save());
                }
            }
            cut.end(true);
            assertThat(cut.places).as(() -> new String(input, UTF_8)).isEqualTo(whole.places);
            assertThat(cut.rows).isEqualTo(whole.rows);
            assertThat(cut.rejected).as(() -> new String(input, UTF_8)).isEqualTo(whole.rejected);
        }
        return whole;
    }

    /** What one source has given so far. */
    final class Run {
        final List<String> rows = new ArrayList<>();
        final List<String> places = new ArrayList<>();
        final List<String> rejected = new ArrayList<>();
        final Intake intake = new Intake(reading.decodedTypes(), this::reject);
        StreamDecoder decoder = reading.stream(SOURCE, null);
        Batch batch;

        private void reject(Batch from, int row, String reason, String detail) {
            rejected.add(from.origins().describe(from.origin(row)) + ": " + reason);
        }

        Run feed(String text) {
            byte[] bytes = text.getBytes(UTF_8);
            return feed(bytes, 0, bytes.length);
        }

        Run feed(byte[] bytes, int from, int length) {
            decoder.feed(bytes, from, length);
            return drain();
        }

        Run end(boolean clean) {
            decoder.end(clean);
            return drain();
        }

        Run message(long place, String text) {
            byte[] bytes = text.getBytes(UTF_8);
            reading.messages().decode(SOURCE, place, bytes, 0, bytes.length, intake);
            return drain();
        }

        private Run drain() {
            boolean more;
            do {
                more = decoder.drain(intake);
                Batch taken = reading.complete(intake.take(), this::reject);
                batch = taken.size() > 0 ? taken : batch;
                for (int row = 0; row < taken.size(); row++) {
                    places.add(taken.origins().describe(taken.origin(row)) + " "
                            + taken.origins().texts().get(taken.origin(row)));
                    rows.add(show(taken, row));
                }
            } while (more);
            return this;
        }
    }

    static String show(Batch batch, int row) {
        return IntStream.range(0, batch.columnCount())
                .mapToObj(column -> batch.column(column).get(row))
                .map(value -> value instanceof byte[] bytes ? Arrays.toString(bytes) : String.valueOf(value))
                .collect(Collectors.joining("|"));
    }

    @Override
    public String nodeName() {
        return "test";
    }

    @Override
    public Diagnostics diagnostics() {
        return diagnostics;
    }

    /** Shows the message to a test that expects a refusal. */
    @Override
    public Unplannable refuse(Span span, String message, String hint) {
        throw new IllegalStateException(message);
    }

    @Override
    public Duration interval() {
        return Duration.ZERO;
    }

    @Override
    public String bindAddress(Optional<String> inModel) {
        throw new UnsupportedOperationException();
    }

    @Override
    public Path livePath(Text path) {
        throw new UnsupportedOperationException();
    }

    @Override
    public Path packedFile(Text path) {
        throw new UnsupportedOperationException();
    }
}
