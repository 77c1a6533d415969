package io.tracklight.connector.http;

import static io.tracklight.testkit.net.WebServer.answer;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import io.tracklight.connector.Running;
import io.tracklight.node.NodeFailure;
import io.tracklight.node.ReceiverType;
import io.tracklight.node.TaskContext;
import io.tracklight.testkit.RecordingTask;
import io.tracklight.testkit.contract.DrivenReceiver;
import io.tracklight.testkit.contract.Lines;
import io.tracklight.testkit.contract.Proxied;
import io.tracklight.testkit.contract.ReceiverContract;
import io.tracklight.testkit.contract.Upstream;
import io.tracklight.testkit.net.WebServer;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HttpReceiverIT extends ReceiverContract {
    private final RecordingTask once = RecordingTask.runningOnce();

    /** Serves the page of lines that follows the one whose tag the client has. */
    private static final class Pages implements HttpHandler {
        private static final int PAGE_LINES = 50;

        final List<String> lines = new CopyOnWriteArrayList<>();
        volatile int alreadyRead;

        @Override
        public void handle(HttpExchange exchange) throws IOException {
            String tag = exchange.getRequestHeaders().getFirst("If-None-Match");
            int from = tag == null ? alreadyRead : Integer.parseInt(tag.replace("\"", ""));
            int to = Math.min(lines.size(), from + PAGE_LINES);
            if (from == to) {
                answer(exchange, 304, "");
            } else {
                answer(exchange, 200, Lines.text(List.copyOf(lines).subList(from, to)), "ETag", "\"" + to + "\"");
            }
        }
    }

    @Override
    protected ReceiverType type() {
        return new HttpReceiver();
    }

    @Override
    protected Upstream upstream(Path folder) throws IOException {
        Pages pages = new Pages();
        WebServer server = new WebServer(pages);
        class Site extends Proxied implements Upstream {
            Site() throws IOException {
                super(server.port());
            }

            @Override
            public String keys() {
                return "'url': 'http://" + proxy.address() + "/feed', 'pollInterval': 5";
            }

            @Override
            public void publish(List<String> lines) {
                pages.lines.addAll(lines);
            }

            @Override
            public void disconnected() {
                pages.alreadyRead = pages.lines.size();
            }

            @Override
            public boolean redelivers() {
                return false;
            }

            @Override
            public void close() {
                server.close();
            }
        }
        return new Site();
    }

    private DrivenReceiver polling(WebServer server, String keys, TaskContext context) throws IOException {
        return Running.receiver(type(), "'url': '" + server.url() + "/feed?key=hunter2'" + keys, context);
    }

    @Test
    void oncePollsOnceWithTheModelsHeadersAndLogin() throws IOException {
        try (WebServer echo = new WebServer(exchange -> answer(
                        exchange,
                        200,
                        exchange.getRequestHeaders().getFirst("X-Fleet") + ","
                                + exchange.getRequestHeaders().getFirst("Authorization"),
                        "Content-Type",
                        "text/html"));
                DrivenReceiver receiver =
                        polling(echo, ", 'headers': {'X-Fleet': 'north'}, 'userName': 'a', 'password': 'b'", once)) {
            Running.soon(() -> assertThat(receiver.isFinished()).isTrue());
            assertThat(receiver.lines()).containsExactly("north,Basic YTpi");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            404 | a,1                   | answered 404 Not Found
            401 | a,1                   | check the credentials
            200 | <html>Log in</html>   | a web page and not with data
            200 | a,more than twenty bytes | more than 20 bytes, the limit set by `maxBodySize`
            """)
    void errorPageIsNotDataAndStopsAOnceRun(int status, String body, String words) throws IOException {
        try (WebServer server = new WebServer(exchange -> answer(exchange, status, body, "Content-Type", "text/html"));
                DrivenReceiver lasting = polling(server, ", 'maxBodySize': 20", task);
                DrivenReceiver brief = polling(server, ", 'maxBodySize': 20", once)) {
            Running.warns(task, words);
            Running.soon(() -> assertThatThrownBy(brief::lines)
                    .isInstanceOf(NodeFailure.class)
                    .hasMessageContaining(words));
            assertThat(lasting.lines()).isEmpty();
            assertThat(lasting.rejected()).isEmpty();
            assertThat(task.warnings().get(0)).doesNotContain("hunter2");
        }
    }

    @Test
    void retryAfterIsSatOut() throws IOException {
        List<Long> times = new CopyOnWriteArrayList<>();
        try (WebServer server = new WebServer(exchange -> {
                    times.add(System.nanoTime());
                    answer(exchange, times.size() == 1 ? 429 : 200, "a,1", "Retry-After", "1");
                });
                DrivenReceiver receiver = polling(server, "", once)) {
            Running.soon(() -> assertThat(receiver.lines()).containsExactly("a,1"));
            assertThat(Duration.ofNanos(times.get(1) - times.get(0))).isGreaterThan(Duration.ofMillis(990));
        }
    }

    @Test
    void documentThatIsNotModifiedIsReadOnce() throws IOException {
        String modified = "Wed, 01 Jan 2020 00:00:00 GMT";
        AtomicInteger requests = new AtomicInteger();
        try (WebServer server = new WebServer(exchange -> {
                    boolean known = modified.equals(exchange.getRequestHeaders().getFirst("If-Modified-Since"));
                    requests.incrementAndGet();
                    answer(exchange, known ? 304 : 200, known ? "" : "a,1", "Last-Modified", modified);
                });
                DrivenReceiver receiver = polling(server, "", task)) {
            Running.soon(() -> assertThat(requests).hasValueGreaterThan(3));
            assertThat(receiver.lines()).containsExactly("a,1");
        }
    }

    @Test
    void redirectToAnotherServerGetsNoHeaderOfTheModel() throws IOException {
        try (WebServer other = new WebServer(exchange -> answer(
                        exchange, 200, "key," + exchange.getRequestHeaders().containsKey("X-Api-Key")));
                WebServer moved = new WebServer(exchange -> answer(exchange, 302, "", "Location", other.url()));
                DrivenReceiver receiver = polling(moved, ", 'headers': {'X-Api-Key': 'hunter2'}", once)) {
            Running.soon(() -> assertThat(receiver.lines()).containsExactly("key,false"));
        }
    }

    @Test
    void silentServerIsReported() throws IOException {
        try (WebServer silent = new WebServer(exchange -> {});
                DrivenReceiver receiver = polling(silent, ", 'timeout': 100", task)) {
            Running.warns(task, "cannot reach " + silent.url() + "/feed: it did not answer in time");
        }
    }
}
