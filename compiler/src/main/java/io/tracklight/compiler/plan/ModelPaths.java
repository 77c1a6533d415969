package io.tracklight.compiler.plan;

import io.tracklight.compiler.CompileOptions;
import io.tracklight.compiler.ModelText;
import io.tracklight.model.Diagnostics;
import io.tracklight.model.Literals;
import io.tracklight.model.Spelling;
import io.tracklight.model.Text;
import io.tracklight.node.Causes;
import io.tracklight.node.Unplannable;
import io.tracklight.store.Location;
import io.tracklight.store.Storage;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Turns the paths in models, which may have been written on another machine, into paths on this one. */
public final class ModelPaths {
    private static final Pattern WINDOWS = Pattern.compile("[A-Za-z]:([\\\\/]|$)|\\\\\\\\");
    private static final Pattern ABSOLUTE = Pattern.compile("(?i)/|file:/|[a-z]:[\\\\/]|\\\\\\\\");
    private static final boolean ON_WINDOWS = File.separatorChar == '\\';

    private final CompileOptions options;
    private final @Nullable Confinement confinement;
    private final Diagnostics diagnostics;
    private final Set<Path> packed = new LinkedHashSet<>();
    private final Set<Storage> storages = new LinkedHashSet<>();

    public ModelPaths(CompileOptions options, @Nullable Confinement confinement, Diagnostics diagnostics) {
        this.confinement = confinement;
        this.options = options;
        this.diagnostics = diagnostics;
    }

    static boolean isUrl(String location) {
        return Location.parse(location).isPresent();
    }

    /** The path after {@code --map-path}, where the longest match wins. */
    String mapped(Text path) {
        return mapping(path.value()).orElse(path.value());
    }

    private Optional<String> mapping(String written) {
        String path = slashed(written);
        boolean anyCase = WINDOWS.matcher(written).lookingAt();
        return options.mapPaths().keySet().stream()
                .filter(from -> startsWith(path, prefix(from), anyCase))
                .max(Comparator.comparingInt((String from) -> prefix(from).length())
                        .thenComparing(Comparator.naturalOrder()))
                .map(from -> options.mapPaths().get(from)
                        + path.substring(prefix(from).length()));
    }

    private static boolean startsWith(String path, String prefix, boolean anyCase) {
        return path.regionMatches(anyCase, 0, prefix, 0, prefix.length())
                && (path.length() == prefix.length() || path.charAt(prefix.length()) == '/');
    }

    private static String prefix(String from) {
        String prefix = slashed(Literals.path(from));
        return prefix.endsWith("/") ? prefix.substring(0, prefix.length() - 1) : prefix;
    }

    private static String slashed(String path) {
        return path.replace('\\', '/');
    }

    /** Empty for a local path. A URL that no plug-in can use is reported, and throws {@link Unplannable}. */
    Optional<Location> remotePath(Text written) {
        Optional<Location> url = Location.plan(mapped(written), written.span(), diagnostics);
        url.ifPresent(location -> storages.add(location.storage()));
        return url;
    }

    /** Those that the models' URLs lead to. */
    public List<Storage> storages() {
        return List.copyOf(storages);
    }

    /** An absolute path. One that cannot be meant for this machine is reported, and throws {@link Unplannable}. */
    Path resolve(Text written, String folder) {
        Optional<String> mapping = mapping(written.value());
        String path = mapping.orElse(written.value());
        String quoted = Spelling.quote(written.value());
        if (path.isEmpty()) {
            throw refuse(written, "the path is empty", "name a file or folder");
        } else if (!ON_WINDOWS && WINDOWS.matcher(path).lookingAt()) {
            String from = path.substring(0, Math.max(2, slashed(path).lastIndexOf('/')));
            throw refuse(
                    written,
                    quoted + " is a Windows path, which means nothing on this machine",
                    "say where that folder is here, without an edit: `--map-path '" + from + "=FOLDER'`");
        } else if (isUrl(path)) {
            throw refuse(
                    written,
                    quoted + " is a URL, but a local path is needed here",
                    "mount or copy it, and name the place with `--map-path FROM=TO`");
        }
        try {
            return path.regionMatches(true, 0, "file:/", 0, "file:/".length())
                    ? Path.of(URI.create(path.replace(" ", "%20")))
                    : Path.of(mapping.isPresent() ? options.workingFolder() : folder)
                            .resolve(slashed(path))
                            .normalize();
        } catch (IllegalArgumentException e) {
            throw refuse(written, quoted + " is not a path", Objects.toString(e.getMessage(), "name a file or folder"));
        }
    }

    /** Whether the path starts at a folder of the machine that submits, which means nothing to a worker. */
    boolean isLostOnWorkers(Text written) {
        return options.cluster() && !ABSOLUTE.matcher(mapped(written)).lookingAt();
    }

    /** As {@link #resolve}, for what is read or written while the model runs. */
    Path livePath(Text written, String folder) {
        Path path = resolve(written, folder);
        if (isLostOnWorkers(written)) {
            diagnostics.error(
                    written.span(),
                    "on a cluster the relative path " + Spelling.quote(mapped(written)) + " leads nowhere",
                    "give its absolute path in a folder that all workers share, in the model or with `--map-path FROM=TO`");
        }
        return path;
    }

    /** As {@link #resolve}, for a file that must exist and that travels with the model. */
    Path packedFile(Text written, String folder) {
        Path file = resolve(written, folder);
        if (confinement != null && !confinement.allows(file)) {
            throw refuse(
                    written,
                    Confinement.refusal(Spelling.quote(written.value())),
                    "copy it into the folder, or check the model with `tracklight check`");
        }
        packed.add(file);
        Path copy = Path.of(options.packedCopies().getOrDefault(file.toString(), file.toString()));
        if (!Files.exists(copy)) {
            throw refuse(
                    written,
                    "the file " + Spelling.quote(written.value()) + " does not exist",
                    "looked for " + copy + "\n"
                            + nearestBeside(copy)
                                    .map(Spelling::suggest)
                                    .orElse("relative paths start at the model's folder, and `--map-path FROM=TO`"
                                            + " moves any path"));
        }
        return copy;
    }

    /** A settings file, whose own relative paths start where the original is. Empty where the failure is reported. */
    public Optional<ModelText> settingsFile(Text written, String folder) {
        try {
            String text = ModelText.read(packedFile(written, folder)).text();
            Path original = resolve(written, folder);
            return Optional.of(new ModelText(original.toString(), String.valueOf(original.getParent()), text));
        } catch (IOException e) {
            diagnostics.error(written.span(), Causes.of(e), "name a JSON file of settings");
        } catch (Unplannable reported) {
            // The nodes that use it are left unchecked.
        }
        return Optional.empty();
    }

    private static Optional<String> nearestBeside(Path missing) {
        return Optional.ofNullable(missing.getParent())
                .map(folder -> folder.toFile().list())
                .flatMap(names -> Spelling.nearest(
                        String.valueOf(missing.getFileName()),
                        Arrays.stream(names).sorted().toList()));
    }

    public List<Path> packedFiles() {
        return List.copyOf(packed);
    }

    private Unplannable refuse(Text path, String message, String hint) {
        diagnostics.error(path.span(), message, hint);
        return new Unplannable();
    }
}
