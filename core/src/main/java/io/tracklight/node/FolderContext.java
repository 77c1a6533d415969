package io.tracklight.node;

import io.tracklight.model.Diagnostics;
import io.tracklight.model.Text;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;

/** Plans one node outside any model: paths start at a folder, and listeners stay on loopback unless told otherwise. */
public record FolderContext(String nodeName, Path folder, Duration interval, Diagnostics diagnostics)
        implements PlanContext {

    public FolderContext(Path folder) {
        this("node", folder, Duration.ofSeconds(5), new Diagnostics());
    }

    @Override
    public String bindAddress(Optional<String> inModel) {
        return inModel.orElse("127.0.0.1");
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
