package io.tracklight.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.tracklight.data.Batch;
import io.tracklight.data.Bytes;
import io.tracklight.data.Column;
import io.tracklight.data.Origins;
import io.tracklight.data.Source;
import io.tracklight.plan.Secrets;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DeadLettersTest {
    @TempDir
    Path folder;

    private static Bytes letter(byte[] text, String reason) {
        Origins.Builder origins = new Origins.Builder(1, 0);
        origins.add(Source.of("file", "buses.csv line"), 12, 0, 0, text, 0, text.length);
        Bytes line = new Bytes(0);
        Secrets secrets = new Secrets(List.of("hunter2"));
        DeadLetter.of("fence", new Batch(new Column[0], origins.build()), 0, reason, secrets)
                .appendTo(line);
        return line;
    }

    @Test
    void aLetterIsOneLineOfJsonWithoutSecrets() throws IOException {
        String line =
                letter("a,\"b\nc\"".getBytes(UTF_8), "refused for hunter2").toString();

        JsonNode letter = new ObjectMapper().readTree(line);

        assertThat(line).containsOnlyOnce("\n");
        assertThat(letter.get("node").asText()).isEqualTo("fence");
        assertThat(letter.get("place").asText()).isEqualTo("buses.csv line 12");
        assertThat(letter.get("reason").asText()).isEqualTo("refused for ***");
        assertThat(letter.get("text").asText()).isEqualTo("a,\"b\nc\"");
        assertThat(letter.has("base64")).isFalse();
    }

    @Test
    void bytesThatAreNotTextAreKeptExactly() throws IOException {
        byte[] latin1 = {'R', (byte) 0xED, 'o'};

        JsonNode letter =
                new ObjectMapper().readTree(letter(latin1, "not UTF-8").toString());

        assertThat(letter.get("base64").binaryValue()).isEqualTo(latin1);
    }

    @Test
    void aLineThatACrashLeftUnfinishedIsCutOff() throws IOException {
        Path file = Files.writeString(folder.resolve("rejected.jsonl"), "{\"node\":\"old\"}\n{\"node\":\"to");
        Bytes next = letter(new byte[0], "empty");

        try (DeadLetters letters = new DeadLetters(file, 1000)) {
            letters.write(next);
            letters.sync();
        }

        assertThat(file).hasContent("{\"node\":\"old\"}\n" + next);
    }

    @Test
    void aFileThatIsRemovedDuringTheRunIsStartedAgain() throws IOException {
        Path file = folder.resolve("rejected.jsonl");
        Bytes second = letter(new byte[0], "second");

        try (DeadLetters letters = new DeadLetters(file, 1000)) {
            letters.write(letter(new byte[0], "first"));
            Files.delete(file);
            letters.write(second);
        }

        assertThat(file).hasContent(second.toString());
    }
}
