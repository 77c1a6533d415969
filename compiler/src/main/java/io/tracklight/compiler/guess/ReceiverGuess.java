package io.tracklight.compiler.guess;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Consumer;

/** The keys of a receiver that would read some records. Each guess is told to the caller in a line. */
public record ReceiverGuess(Map<String, Object> reader, Map<String, Object> metadata) {
    public static ReceiverGuess ofFile(Path file, Charset charset, Consumer<String> guesses) throws IOException {
        return of(Sample.read(file, charset, guesses), guesses);
    }

    public static ReceiverGuess ofText(String records, Consumer<String> guesses) throws IOException {
        return of(Sample.of(records, true, "the sample", guesses), guesses);
    }

    private static ReceiverGuess of(Sample sample, Consumer<String> guesses) {
        return new ReceiverGuess(sample.reader(), MetadataGuess.of(sample, guesses));
    }
}
