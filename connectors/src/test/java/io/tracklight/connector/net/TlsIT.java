package io.tracklight.connector.net;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tracklight.connector.Running;
import io.tracklight.connector.http.HttpPushReceiver;
import io.tracklight.connector.http.HttpSender;
import io.tracklight.model.Binder;
import io.tracklight.model.Diagnostics;
import io.tracklight.model.Settings;
import io.tracklight.net.Tls;
import io.tracklight.node.FolderContext;
import io.tracklight.node.Sender;
import io.tracklight.node.SenderPlan;
import io.tracklight.testkit.Planned;
import io.tracklight.testkit.Planning;
import io.tracklight.testkit.RecordingOutput;
import io.tracklight.testkit.RecordingTask;
import io.tracklight.testkit.contract.DrivenReceiver;
import io.tracklight.testkit.contract.Lines;
import io.tracklight.testkit.net.Certificates;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import javax.net.SocketFactory;
import javax.net.ssl.SSLSocket;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(60)
class TlsIT {
    private final RecordingTask task = new RecordingTask();

    @TempDir
    Path folder;

    private Certificates certificates;

    @BeforeEach
    void makeCertificates() throws IOException {
        certificates = new Certificates(folder, List.of("localhost"));
    }

    private DrivenReceiver server(String more) throws IOException {
        String tls = "'certFile': '%s', 'keyFile': '%s'"
                .formatted(certificates.serverCertFile(), certificates.serverKeyFile());
        return Running.receiver(new HttpPushReceiver(), "'port': 0, 'tls': {" + tls + more + "}", task);
    }

    private Planned<SenderPlan> client(String url, String tls) {
        return Lines.sender(Planning.in(folder), new HttpSender(), "'url': '" + url + "', 'tls': {" + tls + "}");
    }

    private void post(String host, String tls) throws IOException {
        try (Sender sender = client("https://" + host + ":" + task.port(), tls)
                .plan()
                .factory()
                .open(task)) {
            sender.send(Lines.batch("a,1"), new RecordingOutput());
        }
    }

    @Test
    void serverMustBeTrustedAndHaveTheNameUnlessTheModelWaivesThat() throws IOException {
        try (DrivenReceiver server = server("")) {
            assertThatThrownBy(() -> post("localhost", "")).hasMessageContaining("not trusted; name the authority");
            assertThatThrownBy(() -> post("127.0.0.1", "'caFile': 'ca.pem'"))
                    .hasMessageContaining("its certificate does not fit");
            assertThat(server.lines()).isEmpty();

            post("localhost", "'caFile': 'ca.pem'");
            post("127.0.0.1", "'verify': false");
            assertThat(server.lines()).hasSize(2);
        }
    }

    @Test
    void nameIsCheckedForALibraryThatDoesNotAskForIt() throws IOException {
        Settings node = new Binder(new Diagnostics())
                .bind("{\"tls\": {\"caFile\": \"ca.pem\"}}", List.of(Tls.KEY))
                .orElseThrow();
        SocketFactory sockets =
                Tls.of(node, new FolderContext(folder)).context().getSocketFactory();
        try (DrivenReceiver server = server("");
                SSLSocket byName = (SSLSocket) sockets.createSocket("localhost", task.port());
                SSLSocket byNumber = (SSLSocket) sockets.createSocket("127.0.0.1", task.port())) {
            byName.startHandshake();
            assertThatThrownBy(byNumber::startHandshake).hasMessageContaining("127.0.0.1");
        }
    }

    @Test
    void listenerWithAnAuthorityLetsInOnlyItsClients() throws IOException {
        try (DrivenReceiver server = server(", 'caFile': '" + certificates.caFile() + "'")) {
            assertThatThrownBy(() -> post("localhost", "'caFile': 'ca.pem'")).isInstanceOf(IOException.class);
            post("localhost", "'caFile': 'ca.pem', 'certFile': 'client.pem', 'keyFile': 'client-key.pem'");

            assertThat(server.lines()).hasSize(1);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            'caFile': 'absent.pem'                                | does not exist
            'caFile': 'client-key.pem'                            | holds no PEM certificate
            'certFile': 'client.pem'                              | go together
            'certFile': 'client.pem', 'keyFile': 'client.pem'     | holds no unencrypted PKCS #8 key
            'certFile': 'client.pem', 'keyFile': 'server-key.pem' | does not fit `certFile`
            """)
    void wrongFileIsNamedWhenTheModelIsChecked(String tls, String words) {
        assertThat(client("https://localhost", tls).error().message()).contains(words);
    }
}
