package io.tracklight.it;

import static org.assertj.core.api.Assertions.assertThat;

import io.tracklight.node.NodeType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.spi.ToolProvider;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class PluginsIT {
    /** A sender that behaves as a built-in one. */
    private static final String NODE = """
            package com.example;
            import io.tracklight.data.Schema;
            import io.tracklight.model.Settings;
            import io.tracklight.node.*;
            public class %1$s implements SenderType {
                private static SenderType console() {
                    return new io.tracklight.connector.console.ConsoleSender();
                }
                public Spec spec() {
                    return new Spec("%2$s", "sender", "Prints.", "Prints.", console().spec().keys());
                }
                public SenderPlan plan(Settings settings, Schema input, PlanContext context) {
                    return console().plan(settings, input, context);
                }
            }""";

    private static final String READS_CSV = """
            "reader": {"className": "CSVFormatter"}, "metadata": {"featureType": "TABULAR",
              "fieldInfos": [{"name": "id", "source": "0", "nType": "TEXT"}]}""";

    @RegisterExtension
    final Tracklight tracklight = new Tracklight();

    private void writeModel(String receiver, String sender) throws IOException {
        tracklight.write("in/a.csv", "bus-7\n");
        tracklight.write("m.streaming", """
                {"sparkParameter": {"interval": 100}, "stream": {"nodeDic": {
                  "In": {%s, "nextNodes": ["Out"]},
                  "Out": {"className": "%s", "formatter": {"className": "JsonFormatter"}}}}}""".formatted(receiver, sender));
    }

    private static String folderReceiver(String path) {
        return "\"className\": \"TextFileReceiver\", \"directoryPath\": \"" + path + "\", " + READS_CSV;
    }

    /** Builds {@code extras/NAME.jar}. */
    private void buildPlugin(String name, String declaredName) throws IOException {
        Path source = tracklight.write(name + "/" + name + ".java", NODE.formatted(name, declaredName));
        tracklight.write(name + "/META-INF/services/" + NodeType.class.getName(), "com.example." + name);
        String classes = source.getParent().toString();
        Path jar =
                Files.createDirectories(tracklight.folder().resolve("extras")).resolve(name + ".jar");
        runTool("javac", "-proc:none", "-cp", System.getProperty("java.class.path"), "-d", classes, source.toString());
        runTool("jar", "cf", jar.toString(), "-C", classes, ".");
    }

    private static void runTool(String name, String... arguments) {
        assertThat(ToolProvider.findFirst(name).orElseThrow().run(System.out, System.err, arguments))
                .isZero();
    }

    private List<String> packaged(String... options) throws IOException {
        tracklight
                .start(List.of("package", "m.streaming", "-o", "m.jar"), options)
                .exitsWith(0);
        try (ZipFile jar = new ZipFile(tracklight.folder().resolve("m.jar").toFile())) {
            return jar.stream()
                    .map(ZipEntry::getName)
                    .filter(name -> name.matches("com/example/.+|io/tracklight/plugins/.+"))
                    .toList();
        }
    }

    @Test
    void anOutsidersNodeRunsAndOnlyWhatIsUsedIsPackaged() throws IOException {
        buildPlugin("PagerSender", "PagerSender");
        buildPlugin("FaxSender", "FaxSender");
        writeModel(folderReceiver("in"), "PagerSender");

        assertThat(tracklight.run("check", "m.streaming").exitsWith(1).err()).contains("unknown class");
        assertThat(tracklight
                        .run("run", "m.streaming", "--once", "--plugin", "extras/PagerSender.jar")
                        .exitsWith(0)
                        .out())
                .contains("bus-7");
        assertThat(packaged("--plugin", "extras")).containsExactly("com/example/PagerSender.class");
        tracklight.environment().put("TRACKLIGHT_PLUGINS", "extras");
        assertThat(tracklight.run("nodes").exitsWith(0).out()).contains("PagerSender", "FaxSender");
    }

    @Test
    void aPluginThatCannotWorkIsNamed() throws IOException {
        buildPlugin("Twin", "FileSender");
        tracklight.write("page.jar", "<html>Not found</html>");
        tracklight.write("hollow/META-INF/services/" + NodeType.class.getName(), "com.example.Gone");
        Path hollow = tracklight.folder().resolve("hollow");
        runTool("jar", "cf", hollow + ".jar", "-C", hollow.toString(), ".");

        assertThat(refusalOf("extras")).contains("`FileSender` is declared both in", "Twin.jar");
        assertThat(refusalOf("page.jar")).contains("page.jar is not a jar");
        assertThat(refusalOf("hollow.jar")).contains("cannot be loaded", "com.example.Gone");
        assertThat(refusalOf("s4")).contains("the plug-in s4 does not exist", "hdfs, s3, camel, video");
    }

    private String refusalOf(String plugin) {
        return tracklight.run("nodes", "--plugin", plugin).exitsWith(1).err();
    }

    @Test
    void aModelIsToldWhichShippedPluginItNeeds() throws IOException {
        writeModel(folderReceiver("hdfs://127.0.0.1:1/in"), "ConsoleSender");
        assertThat(tracklight.run("check", "m.streaming").exitsWith(1).err())
                .contains("`hdfs://` needs a plug-in", "--plugin hdfs");

        writeModel("\"className\": \"VideoReceiver\", \"filePath\": \"a.mp4\"", "ConsoleSender");
        assertThat(tracklight.run("check", "m.streaming").exitsWith(1).err())
                .contains("`VideoReceiver` needs a plug-in", "--plugin video");
    }

    @Test
    void theShippedNodesRunFromTheirJars() throws IOException {
        writeModel(
                "\"className\": \"CamelReceiver\", \"uri\": \"file:in?initialDelay=0\", " + READS_CSV, "ConsoleSender");
        assertThat(tracklight
                        .run("run", "m.streaming", "--once", "--plugin", "camel")
                        .exitsWith(0)
                        .out())
                .contains("bus-7");

        Path clip = Tracklight.ROOT.resolve("plugins/video/src/test/resources/brightening.mp4");
        Files.copy(clip, tracklight.folder().resolve("a.mp4"));
        writeModel("\"className\": \"VideoReceiver\", \"filePath\": \"a.mp4\"", "ConsoleSender");
        assertThat(tracklight
                        .run("run", "m.streaming", "--once", "--plugin=video")
                        .exitsWith(0)
                        .lines())
                .hasSize(4)
                .allMatch(line -> line.contains("\"frame\":\"/9j/"));
        assertThat(packaged("--plugin", "video", "--plugin", "camel", "--plugin", "s3"))
                .anyMatch(name -> name.endsWith("VideoReceiver.class"))
                .anyMatch(name -> name.endsWith("S3Storage.class"))
                .noneMatch(name -> name.contains("camel"));
    }
}
