package io.tracklight.cli;

import io.tracklight.compiler.ModelText;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Parameters;

/** The models that a command line names. */
final class ModelFiles {
    @Parameters(arity = "1..*", paramLabel = "MODEL", description = "Model files. Several make one topology.")
    List<Path> files = new ArrayList<>();

    List<ModelText> read() throws IOException {
        List<ModelText> models = new ArrayList<>();
        for (Path file : files) {
            models.add(ModelText.read(file));
        }
        return models;
    }
}
