package io.tracklight.dryrun;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tracklight.data.Batch;
import io.tracklight.data.Source;
import io.tracklight.node.Intake;
import io.tracklight.node.Reading;
import io.tracklight.node.StreamDecoder;
import io.tracklight.time.SourceClock;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Takes a receiver's place: decodes with its reader, and keeps its event time. */
final class Entrance {
    private static final int CHUNK_BYTES = 64 * 1024;

    /** A dry run is never replayed. */
    private static final class Unlogged implements SourceClock.Log {
        @Override
        public byte[] read(long partition) {
            return new byte[0];
        }

        @Override
        public void write(long partition, byte[] advances) {}
    }

    private final Reading reading;
    private final Station station;
    private final LongSupplier nowMillis;
    private final Intake intake;
    private final @Nullable SourceClock clock;
    private @Nullable StreamDecoder lines;
    private int inputs;

    Entrance(Reading reading, Station station, boolean timed, LongSupplier nowMillis) {
        this.reading = reading;
        this.station = station;
        this.nowMillis = nowMillis;
        intake = new Intake(reading.decodedTypes(), station);
        clock = timed ? new SourceClock(reading.schema(), 0, List.of(), new Unlogged()) : null;
    }

    void lines(String text) throws IOException {
        if (lines == null) {
            lines = reading.stream(newSource("input line"), null);
        }
        read(lines, new ByteArrayInputStream(text.getBytes(UTF_8)));
    }

    void file(String name, InputStream content) throws IOException {
        read(reading.stream(newSource(name + " line"), null), content);
    }

    void message(byte[] message) throws IOException {
        intake.takenInAt(nowMillis.getAsLong());
        reading.messages().decode(newSource("message"), inputs, message, 0, message.length, intake);
        send();
    }

    private Source newSource(String label) {
        return Source.of(station.nodeName() + "/" + inputs++, label);
    }

    private void read(StreamDecoder decoder, InputStream content) throws IOException {
        intake.takenInAt(nowMillis.getAsLong());
        byte[] chunk = new byte[CHUNK_BYTES];
        for (int length = content.read(chunk); length >= 0; length = content.read(chunk)) {
            decoder.feed(chunk, 0, length);
            drain(decoder);
        }
        decoder.end(true);
        drain(decoder);
    }

    /** One record at a time, so that outputs come in the order of a slow live feed. */
    private void drain(StreamDecoder decoder) throws IOException {
        for (boolean more = true; more; ) {
            intake.limit(1);
            more = decoder.drain(intake);
            send();
        }
    }

    private void send() throws IOException {
        Batch decoded = intake.take();
        if (decoded.size() > 0) {
            Batch batch = reading.complete(decoded, station);
            station.emit(clock == null ? batch : clock.stamp(batch, false, nowMillis.getAsLong()));
            tellTime(true);
        }
    }

    void end() throws IOException {
        if (clock != null) {
            clock.end();
            station.announce(clock.watermark(), clock.isQuiet());
        }
    }

    void tellTime(boolean inputWaiting) throws IOException {
        if (clock != null) {
            clock.polled(inputWaiting, nowMillis.getAsLong());
            station.announce(clock.watermark(), clock.isQuiet());
        }
    }
}
