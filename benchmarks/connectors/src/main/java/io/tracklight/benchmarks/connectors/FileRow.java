package io.tracklight.benchmarks.connectors;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** The file pipeline, which no connector need outrun. */
final class FileRow extends Row {
    FileRow() {
        super("file", "SingleTextFileReceiver", 24_000_000);
    }

    @Override
    Stage stage(Positions positions, Path folder) throws IOException {
        return new Stage(Runs.input(positions, folder).toString());
    }

    @Override
    String keys(String file) {
        return "'filePath': '" + file + "'";
    }

    @Override
    long bareLoop(String file, Positions positions) throws IOException {
        try (InputStream in = Files.newInputStream(Path.of(file))) {
            return Positions.countLines(in);
        }
    }
}
