package io.tracklight.connector.elastic;

import static io.tracklight.connector.upsert.Buses.bus;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tracklight.connector.upsert.Buses;
import io.tracklight.data.FeatureType;
import io.tracklight.data.Schema;
import io.tracklight.node.Sender;
import io.tracklight.node.SenderPlan;
import io.tracklight.testkit.Planned;
import io.tracklight.testkit.Planning;
import io.tracklight.testkit.RecordingOutput;
import io.tracklight.testkit.RecordingTask;
import io.tracklight.testkit.net.WebServer;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Planning, and the answers that a real server gives only under load or with security on. */
class EsSendersTest {
    private static Planned<SenderPlan> plan(String keys, Schema schema) {
        return Planning.here().sender(new EsUpdateSender(), ("{" + keys + "}").replace('\'', '"'), schema);
    }

    private static Sender appender(WebServer server, RecordingTask task) throws IOException {
        String keys = "{\"url\": \"" + server.url() + "/search/\", \"index\": \"buses\"}";
        return Planning.here()
                .sender(new EsAppendSender(), keys, Buses.TIMED)
                .plan()
                .factory()
                .open(task);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            'url': '127.0.0.1', 'index': 'Buses'                        | cannot be the name of an index
            'url': '127.0.0.1', 'index': '..'                           | cannot be the name of an index
            'url': '127.0.0.1', 'index': 'a/_close'                     | cannot be the name of an index
            'url': '127.0.0.1', 'index': 'a', 'typ': '..'               | cannot start with
            'url': '127.0.0.1:9201', 'port': 9200, 'index': 'a'         | names another port
            'url': '127.0.0.1', 'index': 'a', 'geometryFieldName': 'x'  | would both be called `x`
            'url': '127.0.0.1', 'index': 'a', 'idFieldName': 'di'       | unknown field `di`
            """)
    void mistakesAreFoundWhilePlanning(String keys, String message) {
        assertThat(plan(keys, Buses.TIMED).error().message()).contains(message);
    }

    @Test
    void projectedPositionsGetAWarning() {
        assertThat(plan("'url': '127.0.0.1', 'index': 'a'", Buses.TIMED.withPosition(FeatureType.POINT, 3857))
                        .warnings())
                .singleElement()
                .asString()
                .contains("EPSG:3857");
    }

    @Test
    void itemsThatGet429AreSentAgainAloneByAUserWhoMayOnlyWrite() throws Exception {
        List<String> bulks = new CopyOnWriteArrayList<>();
        RecordingTask task = new RecordingTask();
        RecordingOutput output = new RecordingOutput();
        try (WebServer server = new WebServer(exchange -> {
                    String answer = "{'error': {'type': 'security_exception', 'reason': 'unauthorized'}}";
                    boolean isBulk = exchange.getRequestURI().getPath().equals("/search/buses/_bulk");
                    if (isBulk) {
                        bulks.add(WebServer.body(exchange));
                        String busy =
                                ", {'index': {'status': 429, 'error': {'type': 'es_rejected_execution_exception'}}}";
                        answer = "{'items': [{'index': {'status': 201}}" + (bulks.size() == 1 ? busy : "") + "]}";
                    }
                    WebServer.answer(exchange, isBulk ? 200 : 403, answer.replace('\'', '"'));
                });
                Sender sender = appender(server, task)) {
            sender.send(Buses.from(1, bus("a", "taken", 0), bus("b", "deferred", 0)), output);
        }
        assertThat(bulks).hasSize(2);
        assertThat(bulks.get(1)).contains("deferred").doesNotContain("taken");
        assertThat(output.rejected()).isEmpty();
        assertThat(task.warnings()).singleElement().asString().contains("may not set the mapping");
    }

    @Test
    void errorWithNoReasonIsToldByItsTypeAlone() throws IOException {
        String error = "{\"error\": {\"type\": \"master_not_discovered_exception\", \"reason\": null}}";
        try (WebServer server = new WebServer(exchange -> WebServer.answer(exchange, 503, error))) {
            assertThatThrownBy(() -> appender(server, new RecordingTask()))
                    .hasMessageEndingWith("(master_not_discovered_exception)");
        }
    }
}
