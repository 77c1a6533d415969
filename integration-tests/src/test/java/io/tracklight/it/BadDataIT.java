package io.tracklight.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Values that other systems have misread in silence. */
class BadDataIT {
    @RegisterExtension
    final Tracklight tracklight = new Tracklight();

    private Command run(String type, String metadata, String... values) throws IOException {
        tracklight.write(
                "in.jsonl",
                Stream.of(values).map(value -> "{\"v\": " + value + "}\n").collect(Collectors.joining()));
        tracklight.write("in.streaming", """
                {"stream": {"nodeDic": {
                  "In": {"className": "SingleTextFileReceiver", "filePath": "in.jsonl", "reader": {"className": "JsonFormatter"},
                    "metadata": {%s "fieldInfos": [{"name": "v", "nType": "%s"}]}},
                  "Out": {"className": "ConsoleSender", "formatter": {"className": "CSVFormatter"}, "prevNodes": ["In"]}}}}
                """.formatted(metadata, type));
        return tracklight.run("run", "in.streaming", "--once").exitsWith(0);
    }

    @Test
    void secondsAndMillisecondsAreOneTimeUnlessAUnitIsStated() throws IOException {
        Command unstated = run("DATETIME", "", "1700000000", "1700000000000");
        Command stated = run("DATETIME", "\"dateTimeFormat\": \"epochMillis\",", "1700000000");

        assertThat(unstated.lines()).containsExactly("2023-11-14T22:13:20Z", "2023-11-14T22:13:20Z");
        assertThat(unstated.err()).doesNotContain("1970");
        assertThat(stated.err()).contains("`v` is in January 1970");
    }

    @Test
    void aWordInANumberFieldIsOneDeadLetter() throws IOException {
        assertThat(run("DOUBLE", "", "900", "\"ground\"", "950").lines()).containsExactly("900", "950");
        assertThat(Files.readAllLines(tracklight.folder().resolve("in.rejected.jsonl")))
                .singleElement()
                .asString()
                .contains("in.jsonl line 2", "`v` is not a number", "ground");
    }
}
