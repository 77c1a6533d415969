package io.tracklight.cli.storm;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.storm.utils.Utils;
import org.jspecify.annotations.Nullable;

/** A private temporary folder that goes away with this process, even after {@code kill -9}. */
public final class ScratchFolder implements AutoCloseable {
    /** Reading ends when this process does, since only it holds the other end of the pipe. */
    private static final String REMOVE_AT_END_OF_INPUT = "trap '' INT TERM HUP; read -r _; rm -rf -- \"$1\"";

    private static final Path SHELL = Path.of("/bin/sh");

    private final Path path;
    private final @Nullable Process remover;

    public ScratchFolder() throws IOException {
        path = Files.createTempDirectory("tracklight-").toAbsolutePath();
        remover = Files.isExecutable(SHELL)
                ? new ProcessBuilder(SHELL.toString(), "-c", REMOVE_AT_END_OF_INPUT, "tracklight", path.toString())
                        .redirectOutput(Redirect.DISCARD)
                        .redirectError(Redirect.DISCARD)
                        .start()
                : null;
    }

    public Path path() {
        return path;
    }

    @Override
    public void close() throws IOException {
        Utils.forceDelete(path.toString());
        if (remover != null) {
            remover.getOutputStream().close();
        }
    }
}
