package io.tracklight.cli.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tracklight.compiler.pack.ModelPacker;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.zip.Deflater;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveOutputStream;
import org.apache.commons.compress.archivers.zip.ZipFile;

/** Merges the libraries and the models into the one jar that Storm takes. */
public final class TopologyJar {
    private static final String MANIFEST = "Manifest-Version: 1.0\r\nMulti-Release: true\r\n\r\n";
    private static final String SERVICES = "META-INF/services/";

    /** What describes one library's jar, and would be wrong for the merged one. */
    private static final Pattern LEFT_OUT =
            Pattern.compile("(.*/)?module-info\\.class|META-INF/(MANIFEST\\.MF|INDEX\\.LIST|[^/]+\\.(SF|RSA|DSA|EC))");

    private static final Pattern NOTICE = Pattern.compile("(?i)(META-INF/)?(LICEN[CS]E|NOTICE)[^/]*");

    private final ZipArchiveOutputStream out;
    private final Set<String> names = new HashSet<>();
    private final Map<String, String> services = new TreeMap<>();

    private TopologyJar(ZipArchiveOutputStream out) {
        this.out = out;
    }

    /** The file appears whole or not at all. */
    public static void write(Path file, ModelPacker models, List<Path> plugins) throws IOException {
        Path draft = file.resolveSibling(
                "." + file.getFileName() + "." + ProcessHandle.current().pid());
        draft.toFile().deleteOnExit();
        try (ZipArchiveOutputStream out = new ZipArchiveOutputStream(draft)) {
            out.setLevel(Deflater.BEST_SPEED);
            new TopologyJar(out).fill(models, plugins);
        }
        Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    }

    private void fill(ModelPacker models, List<Path> plugins) throws IOException {
        add("META-INF/MANIFEST.MF", MANIFEST);
        models.writeTo(this::add);
        for (Path library : Libraries.find()) {
            merge(library);
        }
        for (Path plugin : plugins) {
            merge(plugin);
        }
        for (Map.Entry<String, String> service : services.entrySet()) {
            add(service.getKey(), service.getValue());
        }
    }

    private void merge(Path library) throws IOException {
        try (ZipFile zip = ZipFile.builder().setPath(library).get()) {
            for (ZipArchiveEntry entry : Collections.list(zip.getEntries())) {
                String name = entry.getName();
                if (name.startsWith(SERVICES) && !entry.isDirectory()) {
                    String providers = new String(zip.getInputStream(entry).readAllBytes(), UTF_8);
                    services.merge(name, providers + "\n", String::concat);
                } else if (NOTICE.matcher(name).matches()) {
                    add("META-INF/notices/" + library.getFileName() + "/" + name, zip.getInputStream(entry));
                } else if (!LEFT_OUT.matcher(name).matches() && names.add(name)) {
                    // Still compressed, which saves seconds.
                    out.addRawArchiveEntry(entry, zip.getRawInputStream(entry));
                }
            }
        }
    }

    private void add(String name, String text) throws IOException {
        add(name, new ByteArrayInputStream(text.getBytes(UTF_8)));
    }

    private void add(String name, InputStream content) throws IOException {
        out.putArchiveEntry(new ZipArchiveEntry(name));
        content.transferTo(out);
        out.closeArchiveEntry();
    }
}
