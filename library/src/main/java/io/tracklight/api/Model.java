package io.tracklight.api;

import io.tracklight.compiler.ModelText;
import java.io.IOException;
import java.nio.file.Path;

/** The text of one model, and the folder where its relative paths start. Immutable. */
public final class Model {
    private final ModelText source;

    private Model(ModelText source) {
        this.source = source;
    }

    /** Reads a model's file, which is UTF-8. Its relative paths start at the file's folder. */
    public static Model read(Path file) throws IOException {
        return new Model(ModelText.read(file));
    }

    /**
     * Takes a model as JSON. Its relative paths start at the current folder.
     *
     * @param name stands for the file in diagnostics, and is the topology's name by default
     */
    public static Model of(String name, String json) {
        return new Model(new ModelText(name, Path.of("").toAbsolutePath().toString(), json));
    }

    /** The same model, with relative paths that start at that folder. */
    public Model in(Path folder) {
        return new Model(new ModelText(source.file(), folder.toAbsolutePath().toString(), source.text()));
    }

    /** The JSON, which the lines and columns of diagnostics refer to. Saved in a file, it works with every command. */
    public String text() {
        return source.text();
    }

    ModelText source() {
        return source;
    }

    /** The name alone, since the text may hold secrets. */
    @Override
    public String toString() {
        return source.file();
    }
}
