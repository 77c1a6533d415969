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
        String written = Files.readString(page);
        // The plug-ins are built later, so their part has a test of its own.
        String wanted = NodeReference.markdown() + written.substring(written.indexOf(NodeReference.PLUGINS_HEADING));
        if (Boolean.getBoolean("tracklight.updateDocs")) {
            Files.writeString(page, wanted);
        }

        assertThat(Files.readString(page)).isEqualTo(wanted);
    }
}
