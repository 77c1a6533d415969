package io.tracklight.it.library;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.tracklight.it.Command;
import io.tracklight.it.Tracklight;
import io.tracklight.it.newcomer.Page;
import io.tracklight.it.studio.RunningStudio;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Follows the tutorial in one shell, from the archetype through a crash to a package. */
class NodeTutorialIT {
    @RegisterExtension
    final Tracklight tracklight = new Tracklight();

    @Test
    void everyStepDoesWhatThePageSays() throws Exception {
        List<Page.Block> blocks = Page.read("docs/writing-a-node.md").blocks();
        StringBuilder script = new StringBuilder("start=$PWD\n");
        for (int step = 0; step < blocks.size(); step++) {
            Page.Block block = blocks.get(step);
            if (block.language().equals("sh")) {
                script.append("{\n%s} >\"$start/step-%d\"\n".formatted(block.text(), step));
            } else if (block.file().isPresent()) {
                tracklight.write("step-" + step, block.text());
                script.append("cp \"$start/step-%d\" %s\n"
                        .formatted(step, block.file().get()));
            }
        }

        Command shell = new Shell(tracklight).run(script.toString());

        String generated = read("peaks/src/main/java/com/example/PeakMapper.java")
                + read("peaks/src/main/java/com/example/PeakMapperTask.java");
        for (int step = 0; step < blocks.size(); step++) {
            Page.Block block = blocks.get(step);
            if (block.output().isPresent()) {
                assertThat(read("step-" + step)).isEqualTo(block.output().get());
            } else if (block.language().equals("java") && block.file().isEmpty()) {
                assertThat(generated).contains(block.text());
            }
        }
        assertThat(shell.err())
                .contains("resuming from checkpoint", "packed the plug-in peaks.jar")
                .containsPattern("Tests run: 5, Failures: 0, Errors: 0, Skipped: 0.* in com.example.PeakMapperTest")
                .containsPattern("Tests run: \\d+, Failures: 0, Errors: 0.* in com.example.AppendSenderTest");
        assertThat(LibraryProjectIT.entries(tracklight.folder().resolve("peaks/peaks-topology.jar")))
                .contains("com/example/PeakMapperTask.class");
        assertThat(LibraryProjectIT.entries(tracklight.folder().resolve("peaks/target/peaks.jar")))
                .allMatch(name -> name.matches("META-INF/.*|com/(example/.*)?"));
        assertThat(read("peaks/Dockerfile")).contains("COPY target/peaks.jar");
        assertThat(read("peaks/target/surefire-reports/TEST-com.example.AppendSenderTest.xml"))
                .as("the tests' class path")
                .contains("tracklight-testkit")
                .doesNotContain("kafka_2.13", "activemq-broker", "jetty-websocket", "okhttp-tls", "hadoop", "storm-");
        assertThat(palette()).contains("PeakMapper", "peakFieldName");
    }

    private String palette() throws Exception {
        RunningStudio studio = RunningStudio.start(tracklight, "--plugin", "peaks/target/peaks.jar");
        URI nodes = URI.create(studio.address() + "/api/nodes?token=" + studio.token());
        try (InputStream answer = nodes.toURL().openStream()) {
            return new String(answer.readAllBytes(), UTF_8);
        }
    }

    private String read(String name) throws IOException {
        return Files.readString(tracklight.folder().resolve(name));
    }
}
