package io.tracklight.testkit.storage;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.tracklight.node.Internal;
import io.tracklight.testkit.ServerProcess;
import io.tracklight.testkit.net.TcpProxy;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** An S3 service on loopback that checks signatures and has one bucket: SeaweedFS's {@code weed}, from the PATH. */
@Internal
public final class SeaweedFs implements AutoCloseable {
    public static final String BUCKET = "tracks";
    public static final String ACCESS_KEY = "tester";
    public static final String SECRET_KEY = "only-for-this-test";

    private static final String IDENTITIES = """
            {"identities": [{"name": "tester", "credentials": [{"accessKey": "%s", "secretKey": "%s"}],
              "actions": ["Admin", "Read", "Write", "List"]}]}""".formatted(ACCESS_KEY, SECRET_KEY);

    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final Set<Integer> free = new HashSet<>();
    private final Path folder;
    private final int port;
    private final int filerPort;
    private final ServerProcess process;

    /** Skips the test without the program, or fails it under {@code CI=true}. */
    public SeaweedFs(Path folder) throws IOException {
        boolean present = isInstalled();
        assertThat(present || !"true".equals(System.getenv("CI")))
                .as("CI needs SeaweedFS")
                .isTrue();
        assumeTrue(present, "needs SeaweedFS's weed on the PATH");

        while (free.size() < 8) {
            free.add(TcpProxy.freePort());
        }
        Iterator<Integer> ports = free.iterator();
        this.folder = folder;
        port = ports.next();
        filerPort = ports.next();
        List<String> command = new ArrayList<>(List.of(
                "weed",
                "server",
                "-dir=.",
                "-ip=127.0.0.1",
                "-ip.bind=127.0.0.1",
                "-master.telemetry=false",
                "-master.peers=none",
                "-master.volumeSizeLimitMB=1000",
                "-volume.max=100",
                "-volume.minFreeSpace=0",
                "-filer.port=" + filerPort,
                "-filer.localSocket=filer.sock",
                "-s3",
                "-s3.port=" + port,
                "-s3.port.iceberg=0",
                "-s3.localSocket=s3.sock",
                "-s3.config=" + Files.writeString(folder.resolve("identities.json"), IDENTITIES)));
        for (String option : List.of(
                "master.port",
                "master.port.grpc",
                "volume.port",
                "volume.port.grpc",
                "filer.port.grpc",
                "s3.port.grpc")) {
            command.add("-" + option + "=" + ports.next());
        }
        process = ServerProcess.start(folder, command, () -> {
            new Socket(InetAddress.getLoopbackAddress(), port).close();
            ask(filer("/buckets/" + BUCKET + "/ready").PUT(HttpRequest.BodyPublishers.ofByteArray(new byte[4096])));
            return true;
        });
    }

    /** SeaweedFS's own protocol, which needs no signature. */
    private HttpRequest.Builder filer(String path) {
        return HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + filerPort + path))
                .header("Accept", "application/json");
    }

    private String ask(HttpRequest.Builder request) throws IOException, InterruptedException {
        HttpResponse<String> answer = http.send(request.build(), HttpResponse.BodyHandlers.ofString(ISO_8859_1));
        if (answer.statusCode() / 100 != 2) {
            throw new IOException(answer.statusCode() + " " + answer.body());
        }
        return answer.body();
    }

    public static boolean isInstalled() {
        return Stream.of(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator))
                .anyMatch(each -> new File(each, "weed").canExecute());
    }

    public int port() {
        return port;
    }

    public String url(String path) {
        return "s3://" + BUCKET + "/" + path;
    }

    /** Leads a command to this server, and away from the account of whoever runs the test. */
    public Map<String, String> environment() {
        return Map.of(
                "AWS_ENDPOINT_URL_S3",
                "http://127.0.0.1:" + port,
                "AWS_ACCESS_KEY_ID",
                ACCESS_KEY,
                "AWS_SECRET_ACCESS_KEY",
                SECRET_KEY,
                "AWS_SESSION_TOKEN",
                "",
                "AWS_CONFIG_FILE",
                folder.resolve("absent").toString(),
                "AWS_SHARED_CREDENTIALS_FILE",
                folder.resolve("absent").toString());
    }

    @Override
    public void close() throws IOException {
        process.close();
        // No option moves these.
        for (int own : free) {
            for (String server : List.of("master", "volume", "filer", "s3")) {
                Files.deleteIfExists(Path.of("/tmp/seaweedfs-" + server + "-grpc-" + own + ".sock"));
            }
        }
    }
}
