package io.tracklight.connector.elastic;

import static io.tracklight.connector.upsert.Buses.bus;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import io.tracklight.connector.upsert.Buses;
import io.tracklight.data.FeatureType;
import io.tracklight.data.Schema;
import io.tracklight.node.Sender;
import io.tracklight.node.SenderPlan;
import io.tracklight.testkit.Planned;
import io.tracklight.testkit.Planning;
import io.tracklight.testkit.RecordingOutput;
import io.tracklight.testkit.RecordingTask;
import java.net.InetAddress;
import java.net.InetSocketAddress;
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
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            String answer = "{'error': {'type': 'security_exception', 'reason': 'unauthorized'}}";
            boolean isBulk = exchange.getRequestURI().getPath().equals("/search/buses/_bulk");
            if (isBulk) {
                bulks.add(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
                String busy = ", {'index': {'status': 429, 'error': {'type': 'es_rejected_execution_exception'}}}";
                answer = "{'items': [{'index': {'status': 201}}" + (bulks.size() == 1 ? busy : "") + "]}";
            }
            exchange.sendResponseHeaders(isBulk ? 200 : 403, answer.length());
            exchange.getResponseBody().write(answer.replace('\'', '"').getBytes(UTF_8));
            exchange.close();
        });
        server.start();
        String keys =
                "{\"url\": \"http://127.0.0.1:" + server.getAddress().getPort() + "/search/\", \"index\": \"buses\"}";
        RecordingTask task = new RecordingTask();
        RecordingOutput output = new RecordingOutput();
        try (Sender sender = Planning.here()
                .sender(new EsAppendSender(), keys, Buses.TIMED)
                .plan()
                .factory()
                .open(task)) {
            sender.send(Buses.from(1, bus("a", "taken", 0), bus("b", "deferred", 0)), output);
        } finally {
            server.stop(0);
        }
        assertThat(bulks).hasSize(2);
        assertThat(bulks.get(1)).contains("deferred").doesNotContain("taken");
        assertThat(output.rejected()).isEmpty();
        assertThat(task.warnings()).singleElement().asString().contains("may not set the mapping");
    }
}
