package io.tracklight.connector.notify;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import com.icegreen.greenmail.util.GreenMail;
import io.tracklight.connector.Running;
import io.tracklight.testkit.RecordingTask;
import io.tracklight.testkit.contract.DrivenSender;
import io.tracklight.testkit.net.Certificates;
import jakarta.mail.internet.MimeMessage;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import javax.net.ssl.SSLSocket;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** GreenMail has no STARTTLS and one fixed certificate, so a relay in front of it does the TLS. */
@Timeout(120)
class MailTlsIT {
    private static final InetAddress HOST = InetAddress.getLoopbackAddress();

    @TempDir
    Path folder;

    private final GreenMail server = new GreenMail(MailIT.onAFreePort());
    private final ServerSocket relay = new ServerSocket(0, 5, HOST);
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final RecordingTask task = new RecordingTask();

    MailTlsIT() throws IOException {}

    @AfterEach
    void stop() throws IOException {
        relay.close();
        threads.shutdownNow();
        server.stop();
    }

    /** The work ends with an exception once its connection does. */
    private void beside(Callable<?> work) {
        var unused = threads.submit(work);
    }

    private void start(String scheme, Certificates certificates) {
        server.start();
        server.setUser("ops@localhost", "ops", "secret");
        beside(() -> {
            while (true) {
                Socket client = relay.accept();
                beside(() -> serve(client, scheme.equals("smtp"), certificates));
            }
        });
    }

    private long serve(Socket client, boolean upgrades, Certificates certificates) throws IOException {
        try (client;
                Socket behind = new Socket(HOST, server.getSmtp().getPort())) {
            if (upgrades) {
                BufferedReader commands = new BufferedReader(new InputStreamReader(client.getInputStream(), US_ASCII));
                String greeting =
                        new BufferedReader(new InputStreamReader(behind.getInputStream(), US_ASCII)).readLine();
                client.getOutputStream().write((greeting + "\r\n").getBytes(US_ASCII));
                assertThat(commands.readLine()).startsWith("EHLO");
                client.getOutputStream().write("250-localhost\r\n250 STARTTLS\r\n".getBytes(US_ASCII));
                assertThat(commands.readLine()).isEqualTo("STARTTLS");
                client.getOutputStream().write("220 Ready\r\n".getBytes(US_ASCII));
            }
            SSLSocket secure =
                    (SSLSocket) certificates.serverContext().getSocketFactory().createSocket(client, null, true);
            secure.startHandshake();
            beside(() -> behind.getInputStream().transferTo(secure.getOutputStream()));
            return secure.getInputStream().transferTo(behind.getOutputStream());
        }
    }

    private DrivenSender sender(String scheme, String tls) {
        String keys = """
                'title': '[id]', 'text': '[value]', 'from': 'tracklight@localhost', 'to': 'ops@localhost',
                'userName': 'ops', 'password': 'secret', 'url': '%s://127.0.0.1:%d', %s""";
        return Running.sender(new NotificationSender(), keys.formatted(scheme, relay.getLocalPort(), tls), task);
    }

    @ParameterizedTest
    @ValueSource(strings = {"smtps", "smtp"})
    void mailGoesOnlyToAServerThatIsTrusted(String scheme) throws Exception {
        Certificates certificates = new Certificates(folder);
        start(scheme, certificates);

        sender(scheme, "'tls': {}").close();
        try (DrivenSender sender = sender(scheme, Running.trusting(certificates))) {
            sender.send(List.of("bus7,late"));
        }

        assertThat(task.warnings()).singleElement().asString().contains("its certificate is not trusted");
        assertThat(server.getReceivedMessages())
                .extracting(MimeMessage::getSubject)
                .containsExactly("bus7");
    }

    @ParameterizedTest
    @ValueSource(strings = {"smtps", "smtp"})
    void certificateOfAnotherHostIsRefused(String scheme) throws Exception {
        Certificates certificates = new Certificates(folder, List.of("mail.example"));
        start(scheme, certificates);

        sender(scheme, Running.trusting(certificates)).close();

        assertThat(task.warnings()).singleElement().asString().contains("its certificate does not fit");
    }
}
