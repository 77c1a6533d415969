package io.tracklight.plugins.video;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.sun.net.httpserver.BasicAuthenticator;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.tracklight.data.Batch;
import io.tracklight.data.Column;
import io.tracklight.data.ColumnBuilder;
import io.tracklight.data.FieldType;
import io.tracklight.data.Schema;
import io.tracklight.data.Source;
import io.tracklight.model.Settings;
import io.tracklight.node.MessageDecoder;
import io.tracklight.node.PlanContext;
import io.tracklight.node.Reading;
import io.tracklight.node.ReceiverPlan;
import io.tracklight.node.ReceiverType;
import io.tracklight.node.Rejects;
import io.tracklight.node.Spec;
import io.tracklight.node.StreamDecoder;
import io.tracklight.testkit.Planning;
import io.tracklight.testkit.RecordingTask;
import io.tracklight.testkit.contract.DrivenReceiver;
import io.tracklight.testkit.contract.Lines;
import io.tracklight.testkit.contract.ReceiverContract;
import io.tracklight.testkit.contract.Upstream;
import io.tracklight.testkit.net.Certificates;
import io.tracklight.testkit.net.WebServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CameraIT extends ReceiverContract {
    private static final Duration PATIENCE = Duration.ofSeconds(60);

    /** Turns frames back into the lines that the suite has sent. */
    private record Comments(Reading frames) implements Reading {
        @Override
        public Schema schema() {
            return Lines.SCHEMA;
        }

        @Override
        public List<FieldType> decodedTypes() {
            return frames.decodedTypes();
        }

        @Override
        public Batch complete(Batch decoded, Rejects rejects) {
            Column[] columns = new Column[2];
            for (int column = 0; column < 2; column++) {
                ColumnBuilder text = ColumnBuilder.of(FieldType.TEXT, decoded.size());
                for (int row = 0; row < decoded.size(); row++) {
                    text.setValue(
                            row,
                            Jpegs.comment((byte[]) decoded.column(2).get(row)).split(",", 2)[column]);
                }
                columns[column] = text.build(decoded.size());
            }
            return new Batch(columns, decoded.origins());
        }

        @Override
        public StreamDecoder stream(Source source, byte[] saved) {
            return frames.stream(source, saved);
        }

        @Override
        public MessageDecoder messages() {
            return frames.messages();
        }
    }

    @Override
    protected ReceiverType type() {
        return new ReceiverType() {
            @Override
            public Spec spec() {
                return new VideoReceiver().spec();
            }

            @Override
            public ReceiverPlan plan(Settings settings, PlanContext context) {
                ReceiverPlan.Journalled plan = (ReceiverPlan.Journalled) new VideoReceiver().plan(settings, context);
                return new ReceiverPlan.Journalled(new Comments(plan.reading()), plan.factory());
            }
        };
    }

    @Override
    protected Upstream upstream(Path folder) throws IOException {
        return new MjpegCamera();
    }

    private DrivenReceiver start(String keys, RecordingTask task) throws IOException {
        return DrivenReceiver.of(Lines.receiver(Planning.here(), type(), keys).plan(), task)
                .start();
    }

    @Test
    void aSnapshotBehindAPasswordIsFetchedInEachInterval() throws IOException {
        HttpServer camera = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        camera.createContext("/", CameraIT::snapshot).setAuthenticator(new BasicAuthenticator("camera") {
            @Override
            public boolean checkCredentials(String user, String password) {
                return user.equals("admin") && password.equals("p@ss");
            }
        });
        camera.start();
        String address = "127.0.0.1:" + camera.getAddress().getPort();
        RecordingTask admitted = new RecordingTask();
        RecordingTask refused = new RecordingTask();
        try (DrivenReceiver right = start("'url': 'http://admin:p%40ss@" + address + "/', 'interval': 50", admitted);
                DrivenReceiver once = start(
                        "'url': 'http://" + address + "/', 'userName': 'admin', 'password': 'p@ss'",
                        RecordingTask.runningOnce());
                DrivenReceiver wrong = start("'url': 'http://other:wrong@" + address + "/other/'", refused)) {
            await().atMost(PATIENCE)
                    .until(() -> right.lines().size() >= 3
                            && once.isFinished()
                            && !refused.warnings().isEmpty());

            assertThat(right.lines()).containsOnly("gate,open");
            assertThat(once.lines()).containsExactly("gate,open");
            assertThat(admitted.warnings()).isEmpty();
            assertThat(refused.warnings().get(0)).contains("401", "`password`").doesNotContain("wrong");
        } finally {
            camera.stop(0);
        }
    }

    @Test
    void aCameraOverTlsMustBeTrustedAndHaveTheNameUnlessTheModelWaivesThat(@TempDir Path folder) throws IOException {
        Certificates certificates = new Certificates(folder, List.of("localhost"));
        String trusted = ", 'tls': {'caFile': '" + certificates.caFile() + "'}";
        RecordingTask unknown = new RecordingTask();
        RecordingTask misnamed = new RecordingTask();
        try (WebServer camera = new WebServer(CameraIT::snapshot, certificates.serverContext())) {
            String byName = "'url': 'https://localhost:" + camera.port() + "/'";
            String byNumber = "'url': '" + camera.url() + "/'";
            try (DrivenReceiver right = start(byName + trusted, RecordingTask.runningOnce());
                    DrivenReceiver waived =
                            start(byNumber + ", 'tls': {'verify': false}", RecordingTask.runningOnce());
                    DrivenReceiver noAuthority = start(byName, unknown);
                    DrivenReceiver otherName = start(byNumber + trusted, misnamed)) {
                await().atMost(PATIENCE)
                        .until(() -> right.isFinished()
                                && waived.isFinished()
                                && !unknown.warnings().isEmpty()
                                && !misnamed.warnings().isEmpty());

                assertThat(right.lines()).containsExactly("gate,open");
                assertThat(waived.lines()).containsExactly("gate,open");
                assertThat(unknown.warnings().get(0)).contains("not trusted", "`tls.caFile`");
                assertThat(misnamed.warnings().get(0)).contains("its certificate does not fit");
                assertThat(noAuthority.lines()).isEmpty();
                assertThat(otherName.lines()).isEmpty();
            }
        }
    }

    @Test
    void certificatesForAPlainUrlAreRefused() {
        assertThat(Lines.receiver(Planning.here(), type(), "'url': 'http://localhost/', 'tls': {}")
                        .errors())
                .containsExactly("`tls` is given, but this URL does not use it");
    }

    private static void snapshot(HttpExchange exchange) throws IOException {
        try (exchange) {
            exchange.getResponseHeaders().add("Content-Type", "image/jpeg");
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody().write(Jpegs.saying("gate,open"));
        }
    }
}
