package io.tracklight.node;

import io.tracklight.data.Schema;
import io.tracklight.model.Diagnostics;
import io.tracklight.model.Text;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;

/** Plans one node outside any model: paths start at a folder, and listeners stay on loopback unless told otherwise. */
@Internal
public record FolderContext(
        String nodeName, Path folder, Duration interval, Diagnostics diagnostics, Map<String, Schema> broadcastInputs)
        implements PlanContext {

    public FolderContext(String nodeName, Path folder, Duration interval, Diagnostics diagnostics) {
        this(nodeName, folder, interval, diagnostics, Map.of());
    }

    public FolderContext(Path folder) {
        this("node", folder, Duration.ofSeconds(5), new Diagnostics());
    }

    @Override
    public String bindAddress(Optional<String> inModel) {
        return inModel.orElse("127.0.0.1");
    }

    @Override
    public Broadcast broadcastInput(Text node) {
        Schema schema = broadcastInputs.get(node.value());
        return schema == null ? PlanContext.super.broadcastInput(node) : new Broadcast(node.value(), schema);
    }

    @Override
    public Path livePath(Text path) {
        return folder.resolve(path.value());
    }

    @Override
    public Path packedFile(Text path) {
        Path file = livePath(path);
        if (!Files.exists(file)) {
            throw refuse(path.span(), "the file `" + path + "` does not exist", "looked for " + file);
        }
        return file;
    }
}
