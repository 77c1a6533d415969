package io.tracklight.connector.http;

import static io.tracklight.testkit.net.WebServer.answer;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpExchange;
import io.tracklight.connector.Running;
import io.tracklight.data.Batch;
import io.tracklight.node.Sender;
import io.tracklight.node.SenderType;
import io.tracklight.testkit.Planning;
import io.tracklight.testkit.RecordingOutput;
import io.tracklight.testkit.contract.Downstream;
import io.tracklight.testkit.contract.DrivenSender;
import io.tracklight.testkit.contract.Lines;
import io.tracklight.testkit.contract.Proxied;
import io.tracklight.testkit.contract.SenderContract;
import io.tracklight.testkit.net.WebServer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

class HttpSenderIT extends SenderContract {
    private final List<String> taken = Collections.synchronizedList(new ArrayList<>());

    private void take(HttpExchange exchange) throws IOException {
        String body = WebServer.body(exchange);
        if (body.contains("poison")) {
            answer(exchange, 422, "no\npoison to " + exchange.getRequestURI());
        } else {
            taken.addAll(body.lines().toList());
            answer(exchange, 204, "");
        }
    }

    @Override
    protected SenderType type() {
        return new HttpSender();
    }

    @Override
    protected Downstream downstream(Path folder) throws IOException {
        WebServer server = new WebServer(this::take);
        class Hook extends Proxied implements Downstream {
            Hook() throws IOException {
                super(server.port());
            }

            @Override
            public String keys() {
                return "'url': 'http://" + proxy.address() + "/hook', 'recordsPerRequest': 10";
            }

            @Override
            public List<String> received() {
                return List.copyOf(taken);
            }

            @Override
            public Optional<String> refusedValue() {
                return Optional.of("poison");
            }

            @Override
            public void close() {
                server.close();
            }
        }
        return new Hook();
    }

    @Test
    void retryHasTheSameKeyAndWhatWasTakenIsNotSentAgain() throws Exception {
        List<String> requests = new CopyOnWriteArrayList<>();
        try (WebServer flaky = new WebServer(exchange -> {
                    requests.add(String.join(
                            " ",
                            exchange.getRequestHeaders().getFirst("Content-Type"),
                            exchange.getRequestHeaders().getFirst("Idempotency-Key"),
                            WebServer.body(exchange)));
                    answer(exchange, requests.size() == 2 ? 429 : 200, "");
                });
                DrivenSender sender = Running.sender(
                        type(), "'url': '" + flaky.url() + "', 'formatter': {'className': 'JsonFormatter'}", task)) {
            sender.send(List.of("a,1", "b,2"));
        }

        Batch same = Lines.batch("a,1", "b,2");
        String first = "application/json " + same.eventId(0) + " {\"id\":\"a\",\"value\":\"1\"}";
        String second = "application/json " + same.eventId(1) + " {\"id\":\"b\",\"value\":\"2\"}";
        assertThat(requests).containsExactly(first, second, second);
    }

    @Test
    void bodiesComeInOrderAndShareAKeyOnlyWithTheirRetries() throws Exception {
        List<String> keys = new CopyOnWriteArrayList<>();
        List<String> bodies = new CopyOnWriteArrayList<>();
        try (WebServer flaky = new WebServer(exchange -> {
            keys.add(exchange.getRequestHeaders().getFirst("Idempotency-Key"));
            bodies.add(WebServer.body(exchange).replace('\n', ' '));
            answer(exchange, bodies.size() == 2 ? 503 : 200, "");
        })) {
            for (List<String> source : List.of(
                    List.of("a,1", "b,2", "c,3", "d,4", "e,5", "f,6", "g,7", "h,8"), List.of("a,1", "b,9", "c,3"))) {
                try (DrivenSender sender =
                        Running.sender(type(), "'url': '" + flaky.url() + "', 'recordsPerRequest': 3", task)) {
                    sender.send(source);
                }
            }
        }

        assertThat(bodies).containsExactly("a,1 b,2 c,3 ", "d,4 e,5 f,6 ", "d,4 e,5 f,6 ", "g,7 h,8 ", "a,1 b,9 c,3 ");
        assertThat(keys.get(2)).isEqualTo(keys.get(1));
        assertThat(Set.copyOf(keys)).hasSize(4);
    }

    @Test
    void deadLetterQuotesTheAnswerInOneLineAndWithoutThePath() throws Exception {
        try (WebServer server = new WebServer(this::take);
                DrivenSender sender = Running.sender(type(), "'url': '" + server.url() + "/k3y'", task)) {
            sender.send(List.of("a,poison"));

            assertThat(sender.rejected())
                    .containsExactly(new RecordingOutput.Rejected(
                            "test line 1", "the server refused it with status 422", "no poison to /…", "a,poison"));
        }
    }

    @Test
    void redirectIsNoDeliveryAndTheMessageLeavesOutThePath() throws IOException {
        try (WebServer moved =
                        new WebServer(exchange -> answer(exchange, 301, "", "Location", "https://localhost/k3y"));
                Sender sender = Lines.sender(Planning.here(), type(), "'url': '" + moved.url() + "/k3y'")
                        .plan()
                        .factory()
                        .open(task)) {
            assertThatThrownBy(() -> sender.send(Lines.batch("a,1"), new RecordingOutput()))
                    .hasMessage(moved.url() + "/… answered 301 Moved Permanently; it has moved to https://localhost/…");
        }
    }
}
