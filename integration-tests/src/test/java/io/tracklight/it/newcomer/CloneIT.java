package io.tracklight.it.newcomer;

import static org.assertj.core.api.Assertions.assertThat;

import io.tracklight.it.Command;
import io.tracklight.it.Machine;
import io.tracklight.it.Tracklight;
import io.tracklight.it.newcomer.Page.Block;
import io.tracklight.testkit.Prerequisite;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Sees what is committed, and so not the changes in the working tree. */
class CloneIT {
    @RegisterExtension
    final Tracklight tracklight = new Tracklight();

    @Test
    void aFreshCloneRunsTheReadmesCommandAndBuildsNoMoreThanThatNeeds() throws Exception {
        Prerequisite.require("git", Machine.succeeds("git", "--version"));
        Prerequisite.require("a git checkout", Files.exists(Tracklight.ROOT.resolve(".git")));
        Path clone = tracklight.folder();
        tracklight
                .startProgram(
                        "git", "clone", "--depth=1", Tracklight.ROOT.toUri().toString(), ".")
                .exitsWith(0);
        Block example = new Page(Files.readString(clone.resolve("README.md"))).first("sh");

        Command run = tracklight.startProgram("bash", "-c", example.text()).withPatience(Duration.ofMinutes(10));

        assertThat(run.exitsWith(0).out()).isEqualTo(example.output().orElseThrow());
        assertThat(clone.resolve("plugins/hdfs/target")).doesNotExist();
        assertThat(clone.resolve("cli/target")).isDirectoryNotContaining("glob:**.{gz,zip}");
        assertThat(tracklight
                        .startProgram("git", "status", "--porcelain")
                        .exitsWith(0)
                        .out())
                .isEmpty();
    }
}
