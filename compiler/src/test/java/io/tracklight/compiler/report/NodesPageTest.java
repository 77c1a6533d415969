package io.tracklight.compiler.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class NodesPageTest {
    /** {@code -Dtracklight.updateDocs=true} writes the page anew. */
    @Test
    void thePageIsWhatTheDeclarationsGive() throws IOException {
        Path page = Path.of(System.getProperty("tracklight.root"), "docs", "nodes.md");
        if (Boolean.getBoolean("tracklight.updateDocs")) {
            Files.writeString(page, NodeReference.markdown());
        }

        assertThat(Files.readString(page)).isEqualTo(NodeReference.markdown());
    }
}
