package io.tracklight.it;

import static org.assertj.core.api.Assertions.assertThat;

import io.tracklight.compiler.report.NodeReference;
import io.tracklight.node.NodeType;
import io.tracklight.node.Spec;
import io.tracklight.plugin.Shipped;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.ServiceLoader;
import org.junit.jupiter.api.Test;

class PluginNodesPageIT {
    private static List<Spec> nodesOf(Shipped plugin) throws IOException {
        Path jar = Tracklight.ROOT.resolve("plugins/%1$s/target/tracklight-%1$s.jar".formatted(plugin.id()));
        try (URLClassLoader loader =
                new URLClassLoader(new URL[] {jar.toUri().toURL()}, NodeType.class.getClassLoader())) {
            return ServiceLoader.load(NodeType.class, loader).stream()
                    .filter(node -> loader.equals(node.type().getClassLoader()))
                    .map(node -> node.get().spec())
                    .toList();
        }
    }

    /** {@code -Dtracklight.updateDocs=true} writes that part of the page anew. */
    @Test
    void theNodeReferenceEndsWithWhatTheShippedPluginsDeclare() throws IOException {
        List<Spec> specs = new ArrayList<>();
        for (Shipped plugin : Shipped.values()) {
            specs.addAll(nodesOf(plugin));
        }
        Path page = Tracklight.ROOT.resolve("docs/nodes.md");
        String written = Files.readString(page);
        String wanted = written.substring(0, written.indexOf(NodeReference.PLUGINS_HEADING))
                + NodeReference.markdownOfPlugins(specs);
        if (Boolean.getBoolean("tracklight.updateDocs")) {
            Files.writeString(page, wanted);
        }

        assertThat(Files.readString(page)).isEqualTo(wanted).contains("### CamelReceiver", "### VideoReceiver");
    }
}
