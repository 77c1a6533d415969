package io.tracklight.compiler.pack;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.tracklight.compiler.CompileOptions;
import io.tracklight.compiler.ModelText;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Writes the entries that {@link PackedModel} reads. The environment is not among them.
 *
 * @param files the files that the models read at the start
 */
public record ModelPacker(List<ModelText> models, CompileOptions options, List<Path> files) {
    /** Named one by one, since a file that merely shares a name may be a huge track, or private. */
    private static final String SIDECARS = "\\.(shp|shx|dbf|prj|cpg|udd|[^.]+-wal)";

    /** Takes the entries of a jar. */
    @FunctionalInterface
    public interface Entries {
        void add(String name, InputStream content) throws IOException;
    }

    public void writeTo(Entries jar) throws IOException {
        Properties index = new Properties();
        index.setProperty("version", PackedModel.VERSION);
        index.setProperty("workingFolder", options.workingFolder());
        Optional.ofNullable(options.name()).ifPresent(name -> index.setProperty("name", name));
        Optional.ofNullable(options.checkpointDir()).ifPresent(folder -> index.setProperty("checkpointDir", folder));
        Optional.ofNullable(options.bind()).ifPresent(address -> index.setProperty("bind", address));
        options.mapPaths().forEach((from, to) -> index.setProperty("mapPath." + from, to));
        options.variables().forEach((name, value) -> index.setProperty("set." + name, value));
        for (int number = 0; number < models.size(); number++) {
            ModelText model = models.get(number);
            index.setProperty("model." + number + ".file", model.file());
            index.setProperty("model." + number + ".folder", model.folder());
            jar.add(
                    PackedModel.MODELS + number + ".streaming",
                    new ByteArrayInputStream(model.text().getBytes(UTF_8)));
        }
        for (int number = 0; number < files.size(); number++) {
            Path file = files.get(number);
            index.setProperty("file." + number + "/" + file.getFileName(), file.toString());
            String folder = number + "/" + (Files.isDirectory(file) ? file.getFileName() + "/" : "");
            for (Path part : partsOf(file)) {
                try (InputStream content = Files.newInputStream(part)) {
                    jar.add(PackedModel.FILES + folder + part.getFileName(), content);
                }
            }
        }
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        index.store(text, null);
        jar.add(PackedModel.INDEX, new ByteArrayInputStream(text.toByteArray()));
    }

    /** A file with its sidecars, or the files in a folder. */
    public static List<Path> partsOf(Path file) throws IOException {
        boolean folder = Files.isDirectory(file);
        String stem = String.valueOf(file.getFileName()).replaceFirst("(?<=.)\\.[^.]*$", "");
        Pattern sidecar = Pattern.compile("(?iu)" + Pattern.quote(stem) + SIDECARS);
        try (Stream<Path> candidates = Files.list(folder ? file : requireNonNull(file.getParent()))) {
            Stream<Path> beside = candidates
                    .filter(each -> folder
                            || sidecar.matcher(String.valueOf(each.getFileName()))
                                    .matches())
                    .filter(Files::isRegularFile);
            return Stream.concat(folder ? Stream.empty() : Stream.of(file), beside)
                    .distinct()
                    .sorted()
                    .toList();
        }
    }
}
