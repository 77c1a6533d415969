package io.tracklight.connector.elastic;

import static io.tracklight.connector.upsert.Buses.bus;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.tracklight.connector.upsert.Buses;
import io.tracklight.connector.upsert.NewestRecordContract;
import io.tracklight.data.Batch;
import io.tracklight.data.FeatureType;
import io.tracklight.data.Schema;
import io.tracklight.data.TimeRules;
import io.tracklight.node.Sender;
import io.tracklight.node.SenderPlan;
import io.tracklight.node.SenderType;
import io.tracklight.testkit.Batches;
import io.tracklight.testkit.Planning;
import io.tracklight.testkit.RecordingOutput;
import io.tracklight.testkit.RecordingTask;
import io.tracklight.testkit.database.SearchServer;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

/** What holds on every kind of server. A subclass starts its own, once. */
abstract class ServerCases {
    /** Longer than any term that Lucene takes. */
    static final String IMMENSE = "x".repeat(40_000);

    private static final AtomicInteger INDICES = new AtomicInteger();
    private static final ObjectMapper JSON = new ObjectMapper();
    static SearchServer server;

    final String index = "buses-" + INDICES.incrementAndGet();
    final RecordingOutput output = new RecordingOutput();
    final RecordingTask task = new RecordingTask();

    static void start(SearchServer.Kind kind) throws Exception {
        server = new SearchServer(kind, Path.of("target/servers"), true);
        server.call(
                "PUT",
                "_template/small",
                "{'index_patterns': ['*'], 'settings': {'number_of_shards': 1, 'number_of_replicas': 0}}");
    }

    @AfterAll
    static void stop() {
        if (server != null) {
            server.close();
            server = null;
        }
    }

    /** What goes around a mapping, with {@code %s} for it. */
    String typed() {
        return "%s";
    }

    /** Makes the index with a field that refuses {@link #IMMENSE}. */
    void makeStrictIndex(String field) throws Exception {
        String mapping = typed().replace("%s", "{'properties': {'" + field + "': {'type': 'keyword'}}}");
        server.call("PUT", index, "{'mappings': " + mapping + "}");
    }

    /** With the keys of iServer's models. */
    SenderPlan plan(SenderType type, Schema schema) {
        String keys = type instanceof EsAppendSender
                ? "'queueName': '" + index
                        + "', 'directoryPath': 'test1', 'formatter': {'className': 'GeoJsonFormatter'}"
                : "'index': '" + index + "', 'typ': 'test1', 'idFieldName': 'id'";
        String json = "{'url': '127.0.0.1', 'port': '" + server.port() + "', " + keys + "}";
        return Planning.here().sender(type, json.replace('\'', '"'), schema).plan();
    }

    void append(Schema schema, Batch... batches) throws IOException {
        try (Sender sender = plan(new EsAppendSender(), schema).factory().open(task)) {
            for (Batch batch : batches) {
                sender.send(batch, output);
            }
        }
    }

    List<JsonNode> search(String query) throws Exception {
        server.call("POST", index + "/_refresh", "");
        String found = server.call("POST", index + "/_search", "{'size': 10000, 'query': " + query + "}");
        return JSON.readTree(found).at("/hits/hits").valueStream().toList();
    }

    List<JsonNode> all() throws Exception {
        return search("{'match_all': {}}");
    }

    List<JsonNode> nearTheStop() throws Exception {
        return search("{'geo_distance': {'distance': '1m', 'location': {'lon': 116.25, 'lat': 39.5}}}");
    }

    @Nested
    class Updating extends NewestRecordContract {
        @Override
        protected SenderPlan plan(Schema schema) {
            return ServerCases.this.plan(new EsUpdateSender(), schema);
        }

        @Override
        protected Map<String, String> stops() throws Exception {
            return all().stream()
                    .collect(Collectors.toMap(hit -> hit.path("_id").asText(), hit -> hit.at("/_source/stop")
                            .asText()));
        }

        @Override
        protected String refusedStop() throws Exception {
            makeStrictIndex("stop");
            return IMMENSE;
        }

        @Test
        void indexThatIsDeletedUnderTheSenderGetsTheNextRecordAndItsMapping() throws Exception {
            try (Sender sender = plan(Buses.TIMED).factory().open(task)) {
                sender.send(Buses.from(1, bus("a", "first", 0), bus("x".repeat(513), "too long an ID", 0)), output);
                server.call("DELETE", index, "");
                sender.send(Buses.from(3, bus("a", "second", 1)), output);
            }
            assertThat(stops()).isEqualTo(Map.of("a", "second"));
            assertThat(nearTheStop()).hasSize(1);
            assertThat(task.warnings()).isEmpty();
            assertThat(output.reasons()).containsExactly("the ID is longer than 512 bytes");
        }
    }

    @Test
    void positionsAndTimesCanBeQueriedAndARepeatIsStoredOnce() throws Exception {
        Schema inShanghai = new Schema(
                Buses.TIMED.fields(),
                Buses.TIMED.roles(),
                FeatureType.POINT,
                4326,
                new TimeRules("dd/MM/yyyy HH:mm", ZoneOffset.ofHours(8), Duration.ZERO, null));
        Batch batch = Buses.from(
                1, bus("a", IMMENSE, 0), Batches.row("b", null, null, null, Buses.NOON.plusNanos(60_000_001_000L)));
        append(inShanghai, batch);
        append(inShanghai, batch);

        assertThat(all())
                .extracting(hit -> hit.path("_id").asText())
                .hasSameElementsAs(Batches.eventIds(batch))
                .hasSize(2);
        assertThat(nearTheStop())
                .extracting(hit -> hit.at("/_source/id").asText())
                .containsExactly("a");
        assertThat(search("{'range': {'at': {'gt': '2026-05-01T20:00:30+08:00'}}}"))
                .extracting(hit -> hit.at("/_source/id").asText())
                .containsExactly("b");
        assertThat(output.rejected()).isEmpty();
    }

    @Test
    void documentThatIsRefusedOrTooLargeIsOneDeadLetter() throws Exception {
        String megabyte = "x".repeat(SearchServer.LARGEST_REQUEST / 2);
        append(
                Buses.TIMED,
                Buses.from(
                        1,
                        bus("a", megabyte, 0),
                        Batches.row("b", "off the map", 1.0, 91.0, null),
                        bus("c", megabyte, 0),
                        bus("d", megabyte + megabyte, 0),
                        bus("e", "small", 0)));
        assertThat(all()).extracting(hit -> hit.at("/_source/id").asText()).containsExactlyInAnyOrder("a", "c", "e");
        assertThat(output.rejected())
                .extracting(RecordingOutput.Rejected::place)
                .containsExactly("test line 2", "test line 4");
        assertThat(output.rejected().get(0).detail()).contains("latitude");
    }

    @Test
    void indexThatIsDeletedIsMadeAgainAndOneWithGuessedTypesIsReported() throws Exception {
        try (Sender sender = plan(new EsAppendSender(), Buses.TIMED).factory().open(task)) {
            sender.send(Buses.from(1, bus("a", "first", 0)), output);
            server.call("DELETE", index, "");
            sender.send(Buses.from(2, bus("a", "second", 1)), output);
            assertThat(nearTheStop()).hasSize(1);
            assertThat(task.warnings()).isEmpty();

            server.call("DELETE", index, "");
            makeStrictIndex("location");
            sender.send(Buses.from(3, Batches.row("a", "nowhere", null, null, null)), output);
            assertThat(task.warnings()).singleElement().asString().contains("no geo query finds it");
        }
    }

    @Test
    void readOnlyIndexHoldsTheStreamBackAndRejectsNothing() throws Exception {
        try (Sender sender = plan(new EsAppendSender(), Buses.TIMED).factory().open(task)) {
            server.call("PUT", index + "/_settings", "{'index.blocks.read_only_allow_delete': true}");
            assertThatThrownBy(() -> sender.send(Buses.from(1, bus("a", "b", 0)), output))
                    .isInstanceOf(IOException.class)
                    .hasMessageContaining("cluster_block_exception");
        }
        assertThat(output.rejected()).isEmpty();
    }
}
