package io.tracklight.connector.notify;

import static org.assertj.core.api.Assertions.assertThat;

import com.icegreen.greenmail.util.GreenMail;
import com.icegreen.greenmail.util.ServerSetup;
import io.tracklight.connector.Running;
import io.tracklight.node.SenderType;
import io.tracklight.testkit.RecordingTask;
import io.tracklight.testkit.contract.Downstream;
import io.tracklight.testkit.contract.DrivenSender;
import io.tracklight.testkit.contract.Proxied;
import io.tracklight.testkit.contract.SenderContract;
import jakarta.mail.MessagingException;
import jakarta.mail.internet.MimeMessage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class MailIT extends SenderContract {
    private static final String KEYS =
            "'title': '[id]', 'text': '[value]', 'from': 'tracklight@localhost', 'to': 'ops@localhost'";

    private final GreenMail server = new GreenMail(onAFreePort());
    private final RecordingTask ownTask = new RecordingTask();

    @Override
    protected SenderType type() {
        return new NotificationSender();
    }

    @Override
    protected Downstream downstream(Path folder) throws IOException {
        server.start();
        server.setUser("ops@localhost", "ops", "secret");
        class Mailbox extends Proxied implements Downstream {
            Mailbox() throws IOException {
                super(server.getSmtp().getPort());
            }

            @Override
            public String keys() {
                return KEYS + ", 'userName': 'ops', 'password': 'secret', 'url': 'smtp://" + proxy.address() + "'";
            }

            @Override
            public List<String> received() throws IOException, MessagingException {
                List<String> lines = new ArrayList<>();
                for (MimeMessage mail : server.getReceivedMessages()) {
                    lines.add(mail.getSubject() + ","
                            + mail.getContent().toString().strip());
                }
                return lines;
            }

            @Override
            public int mostBytesHeld() {
                return 2 << 20;
            }

            @Override
            public void close() {
                server.stop();
            }
        }
        return new Mailbox();
    }

    static ServerSetup onAFreePort() {
        ServerSetup setup = new ServerSetup(0, "127.0.0.1", ServerSetup.PROTOCOL_SMTP);
        setup.setServerStartupTimeout(60_000);
        return setup;
    }

    private DrivenSender sender(String keys) {
        return Running.sender(
                type(),
                KEYS + keys + ", 'url': 'smtp://127.0.0.1:" + server.getSmtp().getPort() + "'",
                ownTask);
    }

    @Test
    void textInTheSubjectStaysText() throws Exception {
        try (DrivenSender sender = sender("")) {
            sender.send(List.of(
                    "7\r\nBcc: other@localhost,a\r\n.\r\nb", "=?UTF-8?B?SGk=?=,x", "北京 🚌 Straße über dem Fluss,é"));
        }

        MimeMessage[] mails = server.getReceivedMessages();
        assertThat(mails)
                .extracting(MimeMessage::getSubject)
                .containsExactly("7 Bcc: other@localhost", "=?UTF-8?B?SGk=?=", "北京 🚌 Straße über dem Fluss");
        assertThat(mails[0].getHeader("Bcc")).isNull();
        assertThat(mails[0].getContent().toString().strip()).isEqualTo("a\r\n.\r\nb");
    }

    @Test
    void aWrongPasswordOrAServerWithoutTlsGetsNoMail() throws IOException {
        sender(", 'userName': 'ops', 'password': 'wrong'").close();
        sender(", 'startTls': true").close();

        assertThat(ownTask.warnings()).hasSize(2);
        assertThat(ownTask.warnings().get(0))
                .contains("check `userName` and `password`")
                .doesNotContain("wrong");
        assertThat(ownTask.warnings().get(1)).contains("STARTTLS");
    }
}
