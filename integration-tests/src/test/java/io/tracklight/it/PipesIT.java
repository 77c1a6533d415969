package io.tracklight.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Runs in a shell's pipeline. */
class PipesIT {
    @RegisterExtension
    final Tracklight tracklight = new Tracklight();

    @BeforeEach
    void writeModel() throws IOException {
        tracklight
                .environment()
                .put("TRACKLIGHT", Tracklight.ROOT.resolve("tracklight").toString());
        tracklight.write("m.streaming", """
                {"sparkParameter": {"interval": 200}, "stream": {"nodeDic": {
                  "In": {"className": "SingleTextFileReceiver", "filePath": "${IN}", "nextNodes": ["Out"],
                    "reader": {"className": "CSVFormatter"},
                    "metadata": {"featureType": "TABULAR", "fieldInfos": [{"name": "n", "source": "0", "nType": "INT32"}]}},
                  "Out": {"className": "ConsoleSender", "formatter": {"className": "CSVFormatter"}}}}}
                """);
    }

    private Command shell(String script) {
        return tracklight.startProgram("bash", "-o", "pipefail", "-c", script).awaitExit();
    }

    @Test
    void aReaderThatHasSeenEnoughEndsTheRunQuietly() {
        Command run = shell("seq 200000 > in.csv; \"$TRACKLIGHT\" run m.streaming --once --set IN=in.csv | head -2");

        assertThat(run.exitsWith(0).lines()).containsExactly("1", "2");
        assertThat(run.err()).doesNotContain("error", "written");
    }

    @Test
    void standardInputIsReadToItsEnd() {
        Command run = shell("printf '1\\n2\\n3' | \"$TRACKLIGHT\" run m.streaming --once --set IN=/dev/stdin");

        assertThat(run.exitsWith(0).lines()).containsExactly("1", "2", "3");
        assertThat(shell("echo 4 > in.csv; \"$TRACKLIGHT\" run m.streaming --set IN=in.csv")
                        .exitsWith(1)
                        .err())
                .contains("such as a pipe", "--fresh");
    }

    @Test
    void aNamedPipeIsFollowedFromWriterToWriter() throws Exception {
        shell("mkfifo feed").exitsWith(0);
        Command run = tracklight.start("run", "m.streaming", "--set", "IN=feed");

        shell("echo 1 > feed");
        run.awaitThat(command -> command.err().contains("has ended"));
        shell("echo 2 > feed");
        run.awaitThat(command -> command.lines().size() == 2);

        assertThat(run.signal("TERM").exitsWith(0).lines()).containsExactly("1", "2");
    }
}
