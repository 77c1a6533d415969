package io.tracklight.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RedoIT {
    private static final String LETTERS = "state/feed.rejected.jsonl";

    @RegisterExtension
    final Tracklight tracklight = new Tracklight();

    private void writeModel(String reader, String speedType) throws IOException {
        tracklight.write("feed.streaming", """
                {"sparkParameter": {"checkPointDir": "state"}, "stream": {"nodeDic": {
                  "In": {"className": "SingleTextFileReceiver", "filePath": "feed.txt", "reader": {%s},
                    "metadata": {"fieldInfos": [{"name": "id", "nType": "TEXT"}, {"name": "speed", "nType": "%s"}]}},
                  "Out": {"className": "ConsoleSender", "formatter": {"className": "CSVFormatter"}, "prevNodes": ["In"]}}}}
                """.formatted(reader, speedType));
    }

    private List<String> run() {
        return tracklight.run("run", "feed.streaming", "--once").exitsWith(0).lines();
    }

    private List<String> redo() {
        return tracklight
                .run("redo", "feed.streaming", "--letters", LETTERS)
                .exitsWith(0)
                .lines();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "\"className\": \"CSVFormatter\" | speed;id/1;a/2.5;b/fast;c/",
                "\"className\": \"JsonFormatter\", \"arrayExpression\": \"list\""
                        + " | {\"list\": [{\"id\": \"a\", \"speed\": 1}, {\"id\": \"b\", \"speed\": 2.5}, {\"id\": \"c\", \"speed\": \"fast\"}]}/"
            })
    void aCorrectedModelTakesTheLettersOnceAndKeepsItsPlace(String reader, String feed) throws IOException {
        tracklight.write("feed.txt", feed.replace('/', '\n'));
        writeModel(reader, "INT32");
        assertThat(run()).containsExactly("a,1");
        String letters = Files.readString(tracklight.folder().resolve(LETTERS));
        tracklight.write(LETTERS, letters + letters);

        writeModel(reader, "DOUBLE");

        assertThat(redo()).containsExactly("b,2.5");
        assertThat(Files.readAllLines(tracklight.folder().resolve("state/feed.rejected.again.jsonl")))
                .singleElement()
                .asString()
                .contains("fast");
        assertThat(run()).isEmpty();
    }

    @Test
    void textInAnotherCharsetIsReadFromItsOriginalBytes() throws IOException {
        Files.writeString(tracklight.folder().resolve("feed.txt"), "id,speed\na,1\n北京,2\n", Charset.forName("GBK"));
        writeModel("\"className\": \"CSVFormatter\"", "INT32");
        assertThat(run()).containsExactly("a,1");

        writeModel("\"className\": \"CSVFormatter\", \"charset\": \"GBK\"", "INT32");

        assertThat(redo()).containsExactly("北京,2");
    }

    @Test
    void aFileThatIsNotDeadLettersFeedsNothing() throws IOException {
        writeModel("\"className\": \"CSVFormatter\"", "INT32");
        tracklight.write(LETTERS, "id,speed\n");

        assertThat(tracklight
                        .run("redo", "feed.streaming", "--letters", LETTERS)
                        .exitsWith(1)
                        .err())
                .contains("line 1 is not a dead letter");
    }
}
