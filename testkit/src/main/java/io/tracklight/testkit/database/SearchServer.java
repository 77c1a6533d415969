package io.tracklight.testkit.database;

import io.tracklight.testkit.net.TcpProxy;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** One node of Elasticsearch or OpenSearch, unpacked from its distribution. */
public final class SearchServer implements AutoCloseable {
    /** The distributions that the build of {@code connectors} fetches before its integration tests. */
    public enum Kind {
        ELASTICSEARCH_8("elasticsearch.zip", "elasticsearch", "-Expack.security.enabled=false"),
        ELASTICSEARCH_6("elasticsearch-oss.zip", "elasticsearch"),
        OPENSEARCH("opensearch.zip", "opensearch");

        private final String zip;
        private final String program;

        @SuppressWarnings("ImmutableEnumChecker") // List.of is.
        private final List<String> options;

        Kind(String zip, String program, String... options) {
            this.zip = zip;
            this.program = program;
            this.options = List.of(options);
        }
    }

    /** The server refuses a larger request with 413. */
    public static final int LARGEST_REQUEST = 2 << 20;

    private final ServerHome home = new ServerHome("search");
    private final int port = TcpProxy.freePort();
    private final HttpClient client =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    /**
     * Returns once the server answers.
     *
     * @param zips the folder of the distributions
     * @param quickStart whether a quick start counts for more than speed once it runs
     */
    public SearchServer(Kind kind, Path zips, boolean quickStart) throws IOException {
        try {
            unpack(zips.resolve(kind.zip));
            start(kind, "-Xms512m -Xmx512m -XX:-AlwaysPreTouch" + (quickStart ? " -XX:TieredStopAtLevel=1" : ""));
        } catch (IOException | RuntimeException e) {
            close();
            throw e;
        }
    }

    private void unpack(Path zip) throws IOException {
        try (ZipFile archive = new ZipFile(zip.toFile())) {
            for (ZipEntry entry : Collections.list(archive.entries())) {
                Path file = home.folder().resolve(entry.getName().replaceFirst("^[^/]*/", ""));
                Files.createDirectories(entry.isDirectory() ? file : file.resolveSibling(""));
                if (!entry.isDirectory()) {
                    Files.copy(archive.getInputStream(entry), file, StandardCopyOption.REPLACE_EXISTING);
                    file.toFile().setExecutable(entry.getName().contains("/bin/"));
                }
            }
        }
    }

    private void start(Kind kind, String javaOptions) throws IOException {
        String java = System.getProperty("java.home");
        List<String> command = new ArrayList<>(List.of(
                "bash",
                "bin/" + kind.program,
                "-Ediscovery.type=single-node",
                "-Enetwork.host=127.0.0.1",
                "-Ehttp.port=" + port,
                "-Etransport.port=" + TcpProxy.freePort(),
                "-Ehttp.max_content_length=" + LARGEST_REQUEST + "b",
                "-Ecluster.routing.allocation.disk.threshold_enabled=false"));
        command.addAll(kind.options);
        home.start(
                Map.of(
                        "JAVA_HOME",
                        java,
                        "ES_JAVA_HOME",
                        java,
                        "ES_JAVA_OPTS",
                        javaOptions,
                        "OPENSEARCH_JAVA_OPTS",
                        javaOptions),
                command,
                () -> call("GET", "_cluster/health", "").contains("green"));
    }

    public int port() {
        return port;
    }

    /** The body of a successful answer. Single quotes in the request stand for double ones. */
    public String call(String method, String path, String json) throws IOException {
        HttpRequest request = HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + "/" + path))
                .header("Content-Type", "application/json")
                .timeout(Duration.ofMinutes(1))
                .method(method, HttpRequest.BodyPublishers.ofString(json.replace('\'', '"')))
                .build();
        HttpResponse<String> response =
                client.sendAsync(request, HttpResponse.BodyHandlers.ofString()).join();
        if (response.statusCode() / 100 != 2) {
            throw new IOException(method + " " + path + ": " + response.body());
        }
        return response.body();
    }

    @Override
    public void close() {
        home.close();
    }
}
