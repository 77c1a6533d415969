package io.tracklight.compiler.pack;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.tracklight.compiler.Compilation;
import io.tracklight.compiler.CompileOptions;
import io.tracklight.compiler.ModelCompiler;
import io.tracklight.compiler.ModelText;
import java.io.IOException;
import java.io.InputStream;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** The models in a jar, as {@link ModelPacker} has put them there. */
public final class PackedModel {
    static final String VERSION = "1";
    static final String INDEX = "tracklight/package.properties";
    static final String MODELS = "tracklight/models/";
    static final String FILES = "tracklight/files/";

    private final Path jar;
    private final Properties index = new Properties();
    private final List<ModelText> models = new ArrayList<>();

    public PackedModel(Path jar) throws IOException {
        this.jar = jar;
        try (ZipFile zip = new ZipFile(jar.toFile())) {
            index.load(open(zip, INDEX));
            if (!VERSION.equals(index.getProperty("version"))) {
                throw new IOException(jar + " was made by another version of Tracklight: package the model again");
            }
            for (int model = 0; index.containsKey("model." + model + ".file"); model++) {
                models.add(new ModelText(
                        index.getProperty("model." + model + ".file"),
                        index.getProperty("model." + model + ".folder"),
                        new String(open(zip, MODELS + model + ".streaming").readAllBytes(), UTF_8)));
            }
        }
    }

    /** The package that this code runs from. */
    public static PackedModel own() throws IOException {
        try {
            return new PackedModel(Path.of(PackedModel.class
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation()
                    .toURI()));
        } catch (URISyntaxException e) {
            throw new IOException("cannot find the package's jar", e);
        }
    }

    private InputStream open(ZipFile zip, String name) throws IOException {
        ZipEntry entry = zip.getEntry(name);
        if (entry == null) {
            throw new IOException(jar + " holds no model: make a jar with `tracklight package`");
        }
        return zip.getInputStream(entry);
    }

    public Path jar() {
        return jar;
    }

    /** The options that the models were packed with, for a cluster and with this process's environment. */
    public CompileOptions options() {
        return CompileOptions.defaults()
                .withCluster(true)
                .withName(index.getProperty("name"))
                .withCheckpointDir(index.getProperty("checkpointDir"))
                .withBind(index.getProperty("bind"))
                .withWorkingFolder(index.getProperty("workingFolder"))
                .withMapPaths(section("mapPath."))
                .withVariables(section("set."));
    }

    /** The size of the packed files once they are unpacked. */
    public long fileBytes() throws IOException {
        try (ZipFile zip = new ZipFile(jar.toFile())) {
            return files(zip).stream().mapToLong(ZipEntry::getSize).sum();
        }
    }

    /** Compiles against temporary copies of the packed files. Throws if the models need a file that is not packed. */
    public Compilation compile(CompileOptions options) throws IOException {
        Path folder = Files.createTempDirectory("tracklight-files-");
        try {
            unpack(folder);
            Map<String, String> copies = new HashMap<>();
            section("file.")
                    .forEach((copy, original) ->
                            copies.put(original, folder.resolve(copy).toString()));
            Compilation compilation = ModelCompiler.compile(models, options.withPackedCopies(copies));
            for (Path file : compilation.packedFiles()) {
                if (!copies.containsKey(file.toString())) {
                    throw new IOException(file + " is not in the package: run `tracklight package` again, with the"
                            + " `--set` and `--map-path` that lead to it");
                }
            }
            return compilation;
        } finally {
            try (Stream<Path> copied = Files.walk(folder)) {
                for (Path copy : copied.sorted(Comparator.reverseOrder()).toList()) {
                    Files.delete(copy);
                }
            }
        }
    }

    private void unpack(Path folder) throws IOException {
        try (ZipFile zip = new ZipFile(jar.toFile())) {
            for (ZipEntry entry : files(zip)) {
                Path copy = folder.resolve(entry.getName().substring(FILES.length()))
                        .normalize();
                if (!copy.startsWith(folder)) {
                    throw new IOException(jar + " is damaged: it holds " + entry.getName());
                }
                Files.createDirectories(requireNonNull(copy.getParent()));
                Files.copy(zip.getInputStream(entry), copy);
            }
        }
    }

    private static List<? extends ZipEntry> files(ZipFile zip) {
        return Collections.list(zip.entries()).stream()
                .filter(entry -> entry.getName().startsWith(FILES) && !entry.isDirectory())
                .toList();
    }

    private Map<String, String> section(String prefix) {
        Map<String, String> section = new HashMap<>();
        index.stringPropertyNames().stream()
                .filter(key -> key.startsWith(prefix))
                .forEach(key -> section.put(key.substring(prefix.length()), index.getProperty(key)));
        return section;
    }
}
