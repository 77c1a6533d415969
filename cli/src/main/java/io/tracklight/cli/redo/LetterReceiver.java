package io.tracklight.cli.redo;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.tracklight.node.Intake;
import io.tracklight.node.MessageDecoder;
import io.tracklight.node.Reading;
import io.tracklight.node.Receiver;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** Stands in for a receiver, and reads the letters that came from it. It leaves that receiver's positions as they are. */
final class LetterReceiver implements Receiver {
    private final Reading reading;
    private final MessageDecoder decoder;
    private final Map<String, byte[]> positions;
    private final Predicate<Letter> isOwn;
    private final BufferedReader lines;
    private final ObjectMapper json = new ObjectMapper();
    private final Set<Long> fed = new HashSet<>();

    LetterReceiver(Path file, Reading reading, Map<String, byte[]> positions, Predicate<Letter> isOwn)
            throws IOException {
        this.reading = reading;
        this.decoder = reading.messages();
        this.positions = positions;
        this.isOwn = isOwn;
        this.lines = Files.newBufferedReader(file);
    }

    @Override
    public Progress poll(Intake intake) throws IOException {
        while (!intake.isFull()) {
            String line = lines.readLine();
            if (line == null) {
                return Progress.FINISHED;
            }
            Letter letter = Letter.parse(line, json).filter(isOwn).orElse(null);
            if (letter != null && fed.add(letter.origin())) {
                byte[] message = reading.asMessage(letter.source().header(), letter.text());
                decoder.decode(letter.source(), letter.place(), message, 0, message.length, intake);
            }
        }
        return Progress.MORE;
    }

    @Override
    public Map<String, byte[]> positions() {
        return positions;
    }

    @Override
    public void close() throws IOException {
        lines.close();
    }
}
