package io.tracklight.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * State that was written at each version of the stored formats still opens. Each folder in {@code stored} is a run that
 * was killed after a checkpoint, with what it had printed since. Add a folder for a new version, and never change one.
 */
class StoredStateIT {
    @RegisterExtension
    final Tracklight tracklight = new Tracklight();

    @ParameterizedTest
    @ValueSource(strings = "1")
    void aKilledRunReplaysItsFileAndJournalWithTheSameEvents(String version) throws Exception {
        Path stored = Tracklight.ROOT.resolve("integration-tests/src/test/resources/stored/" + version);
        for (String file : Tracklight.filesIn(stored)) {
            Files.write(tracklight.write(file, ""), Files.readAllBytes(stored.resolve(file)));
        }
        List<String> expected = Files.readAllLines(stored.resolve("expected.txt"));

        Command run = tracklight
                .start("run", "buses.streaming")
                .awaitThat(command -> command.lines().size() >= expected.size());

        assertThat(run.signal("TERM").exitsWith(0).lines()).containsExactlyInAnyOrderElementsOf(expected);
    }
}
