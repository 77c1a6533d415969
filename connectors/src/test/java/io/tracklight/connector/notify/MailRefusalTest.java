package io.tracklight.connector.notify;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.tracklight.connector.Running;
import io.tracklight.testkit.RecordingTask;
import io.tracklight.testkit.contract.DrivenSender;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** GreenMail takes every mail, so this scripts the answers to a mail's content (RFC 5321, section 4.2.5). */
@Timeout(60)
class MailRefusalTest {
    private final List<String> subjects = new CopyOnWriteArrayList<>();

    private void serve(Socket client) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(client.getInputStream(), ISO_8859_1));
        answer(client, "220 ready");
        boolean inContent = false;
        for (String line = in.readLine(); line != null && !line.equals("QUIT"); line = in.readLine()) {
            if (!inContent) {
                inContent = line.equals("DATA");
                answer(client, inContent ? "354 go on" : "250 fine");
            } else if (line.startsWith("Subject: ")) {
                subjects.add(line.substring("Subject: ".length()));
            } else if (line.equals(".")) {
                inContent = false;
                boolean spam = subjects.get(subjects.size() - 1).equals("spam");
                answer(client, subjects.size() == 1 ? "451 try later" : spam ? "554 looks like spam" : "250 queued");
            }
        }
    }

    private static void answer(Socket client, String line) throws IOException {
        client.getOutputStream().write((line + "\r\n").getBytes(ISO_8859_1));
    }

    @Test
    void mailThatIsPutOffGoesAgainAndOneThatIsRefusedIsADeadLetter() throws Exception {
        RecordingTask task = new RecordingTask();
        try (ServerSocket server = new ServerSocket(0, 5, InetAddress.getLoopbackAddress())) {
            var unused = Running.beside(() -> {
                while (!server.isClosed()) {
                    try (Socket client = server.accept()) {
                        serve(client);
                    }
                }
            });
            String keys = "'title': '[id]', 'text': '[value]', 'from': 'tracklight@localhost', 'to': 'ops@localhost',"
                    + " 'url': 'smtp://127.0.0.1:" + server.getLocalPort() + "'";
            try (DrivenSender sender = Running.sender(new NotificationSender(), keys, task)) {
                sender.send(List.of("a,1", "spam,2", "c,3"));

                assertThat(subjects).containsExactly("a", "a", "spam", "c");
                assertThat(task.warnings()).singleElement().asString().contains("451 try later");
                assertThat(sender.rejected()).singleElement().satisfies(letter -> {
                    assertThat(letter.place()).isEqualTo("test line 2");
                    assertThat(letter.detail()).isEqualTo("554 looks like spam");
                });
            }
        }
    }
}
