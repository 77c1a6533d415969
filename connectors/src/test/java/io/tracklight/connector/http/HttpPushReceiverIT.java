package io.tracklight.connector.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.tracklight.connector.Running;
import io.tracklight.node.NodeFailure;
import io.tracklight.node.ReceiverType;
import io.tracklight.testkit.RecordingTask;
import io.tracklight.testkit.contract.DrivenReceiver;
import io.tracklight.testkit.contract.Lines;
import io.tracklight.testkit.contract.ReceiverContract;
import io.tracklight.testkit.contract.Upstream;
import io.tracklight.testkit.net.Link;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.zip.GZIPOutputStream;
import okhttp3.Credentials;
import okhttp3.Headers;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.RequestBody;
import okhttp3.Response;
import org.junit.jupiter.api.Test;

class HttpPushReceiverIT extends ReceiverContract {
    private final OkHttpClient client = new OkHttpClient();

    private int status(RecordingTask node, String target, byte[] body, String... headers) throws IOException {
        Request request = new Request.Builder()
                .url("http://127.0.0.1:" + node.port() + target)
                .headers(Headers.of(headers))
                .post(RequestBody.create(body))
                .build();
        try (Response response = client.newCall(request).execute()) {
            return response.code();
        }
    }

    private int status(String target, String body, String... headers) throws IOException {
        return status(task, target, body.getBytes(UTF_8), headers);
    }

    private static byte[] gzip(String text) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(bytes)) {
            out.write(text.getBytes(UTF_8));
        }
        return bytes.toByteArray();
    }

    @Override
    protected ReceiverType type() {
        return new HttpPushReceiver();
    }

    @Override
    protected Upstream upstream(Path folder) {
        return new Upstream() {
            @Override
            public String keys() {
                return "'port': 0";
            }

            @Override
            public Optional<Link> link() {
                return Optional.empty();
            }

            @Override
            public void publish(List<String> lines) {
                for (int from = 0; from < lines.size(); from += 10) {
                    String body = Lines.text(lines.subList(from, Math.min(from + 10, lines.size())));
                    await().atMost(Duration.ofMinutes(1))
                            .pollInSameThread()
                            .pollDelay(Duration.ZERO)
                            .pollInterval(Duration.ofMillis(20))
                            .ignoreExceptionsInstanceOf(IOException.class)
                            .until(() -> status("/any/path", body) == 200);
                }
            }

            @Override
            public boolean redelivers() {
                return true;
            }
        };
    }

    @Test
    void fullJournalAnswers429AndTakesNothing() throws IOException {
        try (DrivenReceiver receiver = Running.receiver(type(), "'port': 0", task)) {
            receiver.hold(true);
            assertThat(status("/", "a,1")).isEqualTo(429);
            receiver.hold(false);
            assertThat(status("/", "a,2")).isEqualTo(200);

            receiver.crash();
            assertThat(receiver.lines()).containsExactly("a,2");
        }
    }

    @Test
    void tokenIsTakenInThreeWays() throws IOException {
        try (DrivenReceiver receiver = Running.receiver(type(), "'port': 0, 'token': 'a+b/c'", task)) {
            assertThat(status("/", "no,1")).isEqualTo(401);
            assertThat(status("/", "no,2", "Authorization", "Bearer a+b")).isEqualTo(401);
            assertThat(status("/", "no,3", "Authorization", "Basic !")).isEqualTo(401);
            status("/", "a,1", "Authorization", "Bearer a+b/c");
            status("/", "a,2", "Authorization", Credentials.basic("phone", "a+b/c"));
            status("/?u=phone&token=a%2Bb%2Fc", "a,3", "Origin", "http://localhost");

            assertThat(receiver.lines()).containsExactly("a,1", "a,2", "a,3");
        }
    }

    @Test
    void requestsOutsideTheModelsRulesAreRefused() throws IOException {
        String keys = "'port': 0, 'path': 'in', 'contentType': 'text/csv', 'maxBodySize': 100";
        String[] csv = {"Content-Type", "Text/CSV; charset=utf-8"};
        String[] packed = {"Content-Type", "text/csv", "Content-Encoding", "gzip"};
        try (DrivenReceiver receiver = Running.receiver(type(), keys, task)) {
            assertThat(status("/out", "no,1", csv)).isEqualTo(404);
            assertThat(status("/in", "no,2", "Content-Type", "text/plain")).isEqualTo(415);
            assertThat(status("/in", "no,3", "Origin", "http://localhost")).isEqualTo(403);
            assertThat(status("/in", "no,4\n".repeat(21), csv)).isEqualTo(413);
            assertThat(status(task, "/in", gzip("no,5\n".repeat(21)), packed)).isEqualTo(413);
            assertThat(status("/in", "no,6", packed)).isEqualTo(400);
            assertThat(status("/in", "a,1", csv)).isEqualTo(200);
            assertThat(status(task, "/in", gzip("a,2"), packed)).isEqualTo(200);

            assertThat(receiver.lines()).containsExactly("a,1", "a,2");
        }
    }

    @Test
    void halfABodyIsNoRecordAndAClientPastTheLimitIsTurnedAway() throws IOException {
        try (DrivenReceiver receiver = Running.receiver(type(), "'port': 0, 'maxConnections': 1", task);
                Socket first = new Socket(InetAddress.getLoopbackAddress(), task.port())) {
            String start = "POST / HTTP/1.1\r\nHost: x\r\nExpect: 100-continue\r\nContent-Length: 9\r\n\r\n";
            first.getOutputStream().write(start.getBytes(UTF_8));
            assertThat(first.getInputStream().readNBytes(12)).asString(UTF_8).isEqualTo("HTTP/1.1 100");
            try (Socket second = new Socket(InetAddress.getLoopbackAddress(), task.port())) {
                Running.warns(task, "`maxConnections`");
            }
            first.getOutputStream().write("a,1\n".getBytes(UTF_8));
            first.shutdownOutput();

            Running.warns(task, "the body broke off");
            assertThat(receiver.lines()).isEmpty();
        }
    }

    @Test
    void onceFinishesAfterItsClientsAndAPortInUseStopsTheRun() throws IOException {
        RecordingTask once = RecordingTask.runningOnce();
        try (DrivenReceiver receiver = Running.receiver(type(), "'port': 0", once)) {
            assertThatThrownBy(() -> Running.receiver(type(), "'port': " + once.port(), task))
                    .isInstanceOf(NodeFailure.class)
                    .hasMessageStartingWith("cannot listen on 127.0.0.1:" + once.port());
            assertThat(status(once, "/", "a,1".getBytes(UTF_8))).isEqualTo(200);

            Running.soon(() -> assertThat(receiver.isFinished()).isTrue());
            assertThat(status(once, "/", "a,2".getBytes(UTF_8))).isEqualTo(503);
        }
    }
}
