package io.tracklight.connector.notify;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpExchange;
import io.tracklight.connector.Running;
import io.tracklight.node.SenderType;
import io.tracklight.testkit.RecordingTask;
import io.tracklight.testkit.contract.Downstream;
import io.tracklight.testkit.contract.DrivenSender;
import io.tracklight.testkit.contract.Proxied;
import io.tracklight.testkit.contract.SenderContract;
import io.tracklight.testkit.net.WebServer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class WebhookIT extends SenderContract {
    private static final ObjectMapper JSON = new ObjectMapper();

    private final List<JsonNode> posted = Collections.synchronizedList(new ArrayList<>());

    private void take(HttpExchange exchange) throws IOException {
        JsonNode body = JSON.readTree(WebServer.body(exchange));
        boolean refused = body.get("text").asText().equals("poison");
        if (!refused) {
            posted.add(body);
        }
        WebServer.answer(exchange, refused ? 400 : 204, "");
    }

    @Override
    protected SenderType type() {
        return new NotificationSender();
    }

    @Override
    protected Downstream downstream(Path folder) throws IOException {
        WebServer server = new WebServer(this::take);
        class Inbox extends Proxied implements Downstream {
            Inbox() throws IOException {
                super(server.port());
            }

            @Override
            public String keys() {
                return "'title': '[id]', 'text': '[value]', 'quietPeriod': '1h', 'url': 'http://" + proxy.address()
                        + "'";
            }

            @Override
            public List<String> received() {
                return List.copyOf(posted).stream()
                        .map(body -> body.get("title").asText() + ","
                                + body.get("text").asText())
                        .toList();
            }

            @Override
            public int floodRecordBytes() {
                return 256 << 10;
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
        return new Inbox();
    }

    @Test
    void aRefusedNotificationStartsNoQuietPeriodAndTheBodyHoldsTheRecord() throws Exception {
        try (WebServer server = new WebServer(this::take);
                DrivenSender sender = Running.sender(
                        type(),
                        "'title': 'Bus [id]', 'text': '[value]', 'quietPeriod': '1m', 'url': '" + server.url() + "'",
                        new RecordingTask())) {
            sender.send(List.of("7,poison", "7,\"late\"", "7,again"));
        }

        assertThat(posted).hasSize(1);
        assertThat(posted.get(0).get("title").asText()).isEqualTo("Bus 7");
        assertThat(posted.get(0).at("/record/value").asText()).isEqualTo("\"late\"");
    }

    @Test
    void twoNotificationsOfOneRecordHaveTwoIdempotencyKeysAndARepeatHasTheSame() throws Exception {
        List<String> keys = Collections.synchronizedList(new ArrayList<>());
        try (WebServer server = new WebServer(exchange -> {
            keys.add(exchange.getRequestHeaders().getFirst("Idempotency-Key"));
            take(exchange);
        })) {
            for (String title : List.of("Late", "Fast", "Late")) {
                try (DrivenSender sender = Running.sender(
                        type(), "'title': '" + title + "', 'url': '" + server.url() + "'", new RecordingTask())) {
                    sender.send(List.of("7,1"));
                }
            }
        }

        assertThat(keys).hasSize(3);
        assertThat(keys.get(0)).isEqualTo(keys.get(2)).isNotEqualTo(keys.get(1));
    }
}
