package io.tracklight.plugins.s3;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.sun.net.httpserver.HttpServer;
import io.tracklight.connector.file.TextFileReceiver;
import io.tracklight.node.ReceiverType;
import io.tracklight.store.Location;
import io.tracklight.store.Store;
import io.tracklight.testkit.contract.ReceiverContract;
import io.tracklight.testkit.contract.Upstream;
import io.tracklight.testkit.net.TcpProxy;
import io.tracklight.testkit.storage.DroppedFiles;
import io.tracklight.testkit.storage.SeaweedFs;
import io.tracklight.testkit.storage.StoreContract;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class S3IT {
    @AutoClose
    static SeaweedFs s3;

    private final Location location = new Location("s3", SeaweedFs.BUCKET, "my tracks/" + UUID.randomUUID());

    @BeforeAll
    static void start(@TempDir Path folder) throws IOException {
        assumeTrue(
                String.valueOf(System.getenv("AWS_CONFIG_FILE")).endsWith("test-aws-config"),
                "only Maven gives these tests profile files of their own");
        s3 = new SeaweedFs(folder);
    }

    @BeforeEach
    void goStraightToTheServer() throws IOException {
        useServerAt(s3.port());
        useKeys("aws_access_key_id = " + SeaweedFs.ACCESS_KEY + "\naws_secret_access_key = " + SeaweedFs.SECRET_KEY);
    }

    /** For the stores and folders that make their first request from now on. */
    private static void useServerAt(int port) throws IOException {
        Files.writeString(
                Path.of(System.getenv("AWS_CONFIG_FILE")), "[default]\nendpoint_url = http://127.0.0.1:" + port + "\n");
    }

    private static void useKeys(String lines) throws IOException {
        Files.writeString(Path.of(System.getenv("AWS_SHARED_CREDENTIALS_FILE")), "[default]\n" + lines + "\n");
    }

    private static void list(Location folder) throws IOException {
        folder.folder().list(name -> true);
    }

    @Test
    void missingOrWrongCredentialsAreNamed() throws IOException {
        useKeys("");
        assertThatThrownBy(() -> list(location)).hasMessageContaining("no credentials; set AWS_ACCESS_KEY_ID");

        useKeys("aws_access_key_id = " + SeaweedFs.ACCESS_KEY + "\naws_secret_access_key = wrong");
        assertThatThrownBy(() -> list(location))
                .isInstanceOf(AccessDeniedException.class)
                .hasMessageContaining("SignatureDoesNotMatch");
    }

    @Test
    void aListingThatBreaksOffIsNamed() throws IOException {
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            try (exchange) {
                exchange.sendResponseHeaders(200, 0);
                exchange.getResponseBody().write("<ListBucketResult><Contents><Key>a".getBytes(StandardCharsets.UTF_8));
            }
        });
        server.start();
        try {
            useServerAt(server.getAddress().getPort());
            assertThatThrownBy(() -> list(location)).hasMessageContaining("the answer was cut short");
        } finally {
            server.stop(0);
        }
    }

    @Test
    void whatIsNoFolderIsNamed() throws IOException {
        new S3Store(location).put("below/a.csv", new byte[3], false);

        assertThat(location.folder().list(name -> true)).isEmpty();
        assertThatThrownBy(() -> list(location.resolve("below/a.csv"))).isInstanceOf(NotDirectoryException.class);
        assertThatThrownBy(() -> list(location.resolve("none"))).isInstanceOf(NoSuchFileException.class);
        assertThatThrownBy(() -> list(new Location("s3", "absent", "in"))).hasMessageEndingWith("no bucket absent");
    }

    @Test
    void anObjectThatIsReplacedWhileItIsReadShowsInTheLookBack() throws IOException {
        int firstRange = 512 << 10;
        byte[] content = new byte[2 * firstRange];
        Bucket bucket = new Bucket(location);
        bucket.put("a.csv", content, Map.of(), false);

        try (SeekableByteChannel channel = location.folder().open("a.csv")) {
            InputStream in = Channels.newInputStream(channel);
            assertThat(in.readNBytes(firstRange)).containsOnly(0);
            Arrays.fill(content, (byte) 1);
            bucket.put("a.csv", content, Map.of(), false);

            assertThat(in.read()).isEqualTo(1);
            channel.position(firstRange - 1);
            assertThat(in.read()).isEqualTo(1);
        }
    }

    @Nested
    class State extends StoreContract {
        @Override
        protected Store open() {
            return new S3Store(location);
        }

        @Test
        void whatIsWrittenGoesUpSoonWithoutASync() throws IOException {
            Store next = open();
            try (Store.Output out = open().create("journal/1")) {
                out.write(random(5000));

                await().atMost(Duration.ofMinutes(1)).until(() -> next.size("journal/1") == 5000);
            }
        }

        @Test
        void aSegmentGoesUpNoSoonerThanTheOneBeforeIt() throws IOException {
            Store store = open();
            try (Store.Output first = store.create("journal/1");
                    Store.Output second = store.create("journal/2")) {
                first.write(random(5000));
                second.write(1);
                second.sync();

                assertHolds(open(), "journal/1", random(5000));
            }
        }

        @Test
        void aFileLargerThanWhatIsHeldInMemoryIsReadWhole() throws IOException {
            byte[] content = random(24 << 20);
            Store store = open();
            try (Store.Output out = store.create("part")) {
                for (int from = 0; from < content.length; from += 1 << 20) {
                    out.write(content, from, 1 << 20);
                }
                assertThat(Arrays.mismatch(store.read("part", 0).readAllBytes(), content))
                        .isEqualTo(-1);
            }
            assertThat(Arrays.mismatch(store.get("part"), content)).isEqualTo(-1);
        }

        @Test
        void anOutageRefusesMoreBytesAndLosesNone() throws IOException {
            byte[] content = random(5000);
            try (TcpProxy link = new TcpProxy(s3.port())) {
                useServerAt(link.port());
                try (Store.Output out = open().create("journal/1")) {
                    link.cut();
                    out.write(content, 0, 2000);
                    assertThatThrownBy(out::sync).hasMessageContaining("cannot reach the service");
                    assertThatThrownBy(() -> out.write(0)).isInstanceOf(IOException.class);

                    link.restore();
                    out.write(content, 2000, 3000);
                }
                assertHolds(open(), "journal/1", content);
            }
        }
    }

    @Nested
    class Input extends ReceiverContract {
        @Override
        protected ReceiverType type() {
            return new TextFileReceiver();
        }

        @Override
        protected Upstream upstream(Path folder) throws IOException {
            TcpProxy link = new TcpProxy(s3.port());
            Upstream files = new DroppedFiles(new S3Store(location), location.toString(), link);
            useServerAt(link.port());
            return files;
        }
    }
}
