package io.tracklight.connector.notify;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.tracklight.data.FeatureType;
import io.tracklight.data.Field;
import io.tracklight.data.FieldType;
import io.tracklight.data.Role;
import io.tracklight.data.Schema;
import io.tracklight.node.Sender;
import io.tracklight.testkit.Batches;
import io.tracklight.testkit.Planning;
import io.tracklight.testkit.RecordingTask;
import io.tracklight.testkit.net.WebServer;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Test;

class NoticeboardTest {
    private static final Schema BUSES = Schema.of(
                    new Field("bus", FieldType.TEXT),
                    new Field("x", FieldType.DOUBLE),
                    new Field("y", FieldType.DOUBLE))
            .withRole(Role.X, 1)
            .withRole(Role.Y, 2)
            .withPosition(FeatureType.POINT, 25832);

    private final RecordingTask task = new RecordingTask();

    @AfterEach
    void forgetTheStudio() {
        System.clearProperty("tracklight.studio");
    }

    private void notifyOfTwoBuses(WebServer studio) throws IOException {
        System.setProperty("tracklight.studio", "http://127.0.0.1:" + studio.port() + "/?token=abc");
        try (Sender sender = Planning.here()
                .sender(new NotificationSender(), "{\"title\": \"Bus [bus]\"}", BUSES)
                .plan()
                .factory()
                .open(task)) {
            sender.send(
                    Batches.of(
                            BUSES,
                            1,
                            Batches.INTAKE,
                            List.of(List.of("7", 456000.5, 5429000.0), List.of("8", 1.0, 2.0))),
                    (batch, row, reason, detail) -> Assertions.fail(reason));
        }
    }

    @Test
    void withNoUrlTheRunsStudioGetsACopyWithThePlace() throws IOException {
        List<String> targets = new CopyOnWriteArrayList<>();
        List<JsonNode> bodies = new CopyOnWriteArrayList<>();
        try (WebServer studio = new WebServer(exchange -> {
            targets.add(exchange.getRequestURI().toString());
            bodies.add(new ObjectMapper().readTree(WebServer.body(exchange)));
            WebServer.answer(exchange, 204, "");
        })) {
            notifyOfTwoBuses(studio);
        }

        assertThat(task.infos()).containsExactly("Bus 7", "Bus 8");
        assertThat(targets).containsExactly("/api/inbox?token=abc", "/api/inbox?token=abc");
        assertThat(bodies.get(0).get("node").asText()).isEqualTo(task.nodeName());
        assertThat(bodies.get(0).get("place")).hasToString("{\"x\":456000.5,\"y\":5429000.0,\"epsg\":25832}");
    }

    @Test
    void aStudioThatFailsIsAWarningAndTheStreamGoesOn() throws IOException {
        try (WebServer studio = new WebServer(exchange -> WebServer.answer(exchange, 503, ""))) {
            notifyOfTwoBuses(studio);
        }

        assertThat(task.infos()).containsExactly("Bus 7", "Bus 8");
        assertThat(task.warnings()).isNotEmpty().allSatisfy(warning -> assertThat(warning)
                .contains("not in the studio's inbox", "503")
                .doesNotContain("abc"));
    }
}
