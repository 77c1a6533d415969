package io.tracklight.compiler.plan;

import io.tracklight.compiler.check.Vertex;
import io.tracklight.model.Diagnostics;
import io.tracklight.model.Span;
import io.tracklight.node.SenderType;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** Sees that a file has one writer, and that no sender writes where the topology reads. Receivers are noted first. */
final class LiveFiles {
    private final Diagnostics diagnostics;
    private final Map<Path, Vertex> readers = new HashMap<>();
    private final Map<Path, Vertex> writers = new HashMap<>();

    LiveFiles(Diagnostics diagnostics) {
        this.diagnostics = diagnostics;
    }

    void note(Vertex user, Path path, Span span) {
        if (!user.node().is(SenderType.class)) {
            readers.putIfAbsent(path, user);
            return;
        }
        // `/dev/stdout` looks like a regular file while it is redirected to one.
        if (path.startsWith("/dev") || (Files.exists(path) && !Files.isRegularFile(path))) {
            return;
        }
        Vertex writer = writers.putIfAbsent(path, user);
        Vertex reader = readers.get(path);
        Vertex watcher = readers.get(path.getParent());
        if (writer != null && !writer.equals(user)) {
            diagnostics.error(
                    span,
                    user + " writes the same file as " + writer,
                    "a file has one writer; name another file, or let both streams feed one sender");
        } else if (reader != null) {
            diagnostics.error(span, user + " writes the file that " + reader + " reads", "name another file");
        } else if (watcher != null) {
            diagnostics.warning(
                    span,
                    user + " writes into the folder that " + watcher + " watches",
                    "the output may be read again as input; write it to another folder");
        }
    }
}
