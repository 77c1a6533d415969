package io.tracklight.operators.fence.source;

import static io.tracklight.operators.fence.source.SourceKeys.CHARSET;
import static io.tracklight.operators.fence.source.SourceKeys.DATASET_NAMES;
import static io.tracklight.operators.fence.source.SourceKeys.SERVER;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.tracklight.model.Key;
import io.tracklight.model.Settings;
import io.tracklight.model.Span;
import io.tracklight.model.Spelling;
import io.tracklight.model.Text;
import io.tracklight.node.PlanContext;
import io.tracklight.node.Unplannable;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One item of {@code connection.info}, and what every reader needs of it.
 *
 * @param scopes the item, then the objects around it whose keys it inherits
 * @param wanted the attributes that the node reads
 */
record FenceFile(Origin origin, List<Settings> scopes, List<String> wanted, PlanContext context) {
    FenceFile(Path path, List<Settings> scopes, List<String> wanted, PlanContext context) {
        this(new Origin.File(path), scopes, wanted, context);
    }

    /** For a {@link FileKind#isServer server}, only a name for messages. */
    Path path() {
        return origin.path();
    }

    <T> Optional<T> find(Key<T> key) {
        return scope(key).find(key);
    }

    /** Where the key stands, or the file's name if the model does not give it. */
    Span span(Key<?> key) {
        return scope(key).has(key) ? scope(key).span(key) : span();
    }

    Span span() {
        return scopes.get(0).span(SERVER);
    }

    private Settings scope(Key<?> key) {
        for (Settings scope : scopes) {
            if (scope.has(key)) {
                return scope;
            }
        }
        return scopes.get(0);
    }

    Unplannable refuse(String message, String hint) {
        return context.refuse(span(), message, hint);
    }

    void warn(String message, String hint) {
        context.diagnostics().warning(span(), message, hint);
    }

    String name() {
        return String.valueOf(path().getFileName());
    }

    /** The name without its extension. */
    String stem() {
        int dot = name().lastIndexOf('.');
        return dot > 0 ? name().substring(0, dot) : name();
    }

    /** In lower case, without the dot. */
    String extension() {
        return name().substring(Math.min(stem().length() + 1, name().length())).toLowerCase(Locale.ROOT);
    }

    /** The file beside this one with that extension, in any case. */
    Optional<Path> sibling(String extension) throws IOException {
        Path exact = path().resolveSibling(stem() + "." + extension);
        if (Files.exists(exact)) {
            return Optional.of(exact);
        }
        try (Stream<Path> files = Files.list(path().toAbsolutePath().resolveSibling(""))) {
            String name = stem() + "." + extension;
            return files.filter(file -> name.equalsIgnoreCase(String.valueOf(file.getFileName())))
                    .sorted()
                    .findFirst();
        }
    }

    /** The size of something that is read whole. */
    static int checkedSize(long size) throws FenceFileException {
        if (size < 0 || size > 2_000_000_000) {
            throw new FenceFileException("it has a part larger than 2 GB", "split it, or convert it to GeoPackage");
        }
        return (int) size;
    }

    Charset charset() {
        return find(CHARSET).orElse(UTF_8);
    }

    /** The file's text, after any byte-order mark. Reading fails on bytes that the charset does not have. */
    BufferedReader openText() throws IOException {
        BufferedReader text = Files.newBufferedReader(path(), charset());
        try {
            text.mark(1);
            if (text.read() != '\uFEFF') {
                text.reset();
            }
            return text;
        } catch (IOException e) {
            text.close();
            throw e;
        }
    }

    /** An attribute's text, never garbled. */
    static String decode(ByteBuffer bytes, Charset charset, String attribute, long record) throws FenceFileException {
        try {
            return charset.newDecoder().decode(bytes).toString();
        } catch (CharacterCodingException e) {
            throw new FenceFileException(
                    "`" + attribute + "` of record " + record + " is not valid " + charset,
                    FenceFileException.SET_CHARSET);
        }
    }

    /** How a diagnostic names a dataset of this file. */
    String describe(Layer layer) {
        return (layer.name().equals(stem()) ? "`" : "the dataset `" + layer.name() + "` of `") + name() + "`";
    }

    Layer newLayer(String name) {
        return new Layer(name, wanted, takesPointsAndLines());
    }

    /** Whether the node gives them a radius. */
    boolean takesPointsAndLines() {
        return find(FenceLoader.RADIUS).isPresent()
                || find(FenceLoader.RADIUS_ATTRIBUTE).isPresent();
    }

    /** The name of a file's only dataset: the model's, else the file's. */
    String onlyDataset() {
        List<Text> names = find(DATASET_NAMES).orElse(List.of());
        if (names.size() > 1) {
            throw context.refuse(
                    names.get(1).span(),
                    "`" + name() + "` holds only one dataset",
                    "leave out `datasetNames`, and give each file its own item in `info`");
        }
        return names.isEmpty() ? stem() : names.get(0).value();
    }

    /**
     * The datasets that the model asks for, as the file spells them.
     *
     * @param regions those of the file that can hold polygons
     * @param others the rest
     */
    List<String> chooseDatasets(Collection<String> regions, Collection<String> others) {
        List<Text> names = find(DATASET_NAMES).orElse(List.of());
        if (regions.isEmpty()) {
            throw refuse("`" + name() + "` holds no dataset of polygons", "fences must be polygons");
        } else if (names.isEmpty() && regions.size() > 1) {
            throw refuse(
                    "`" + name() + "` holds several datasets",
                    "choose with `datasetNames` beside `server`; "
                            + Spelling.hint("", regions, "datasets of polygons"));
        } else if (names.isEmpty()) {
            return List.copyOf(regions);
        }
        List<String> chosen = new ArrayList<>();
        for (Text name : names) {
            chosen.add(match(name.value(), regions)
                    .orElseThrow(() -> context.refuse(
                            name.span(),
                            match(name.value(), others).isPresent()
                                    ? "the dataset `" + name + "` does not hold polygons"
                                    : "`" + name() + "` has no dataset `" + name + "`",
                            Spelling.hint(name.value(), regions, "datasets of polygons"))));
        }
        return chosen;
    }

    /** The known name as typed, else one that differs only in case. */
    static Optional<String> match(String typed, Collection<String> known) {
        return known.contains(typed)
                ? Optional.of(typed)
                : known.stream().filter(typed::equalsIgnoreCase).findFirst();
    }
}
