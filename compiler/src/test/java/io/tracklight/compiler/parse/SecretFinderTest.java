package io.tracklight.compiler.parse;

import static io.tracklight.compiler.Models.console;
import static io.tracklight.compiler.Models.file;
import static io.tracklight.compiler.Models.model;
import static io.tracklight.compiler.Models.plan;
import static io.tracklight.compiler.Models.with;
import static org.assertj.core.api.Assertions.assertThat;

import io.tracklight.compiler.Compilation;
import io.tracklight.compiler.InModelFolder;
import io.tracklight.compiler.report.DiagnosticRenderer;
import io.tracklight.model.Diagnostics;
import io.tracklight.model.Json;
import io.tracklight.model.JsonReader;
import io.tracklight.model.Key;
import io.tracklight.model.ValueType;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SecretFinderTest extends InModelFolder {
    @Test
    void takesADeclaredSecretWholeAndOfAnAddressOnlyItsCredentials() {
        String json = """
                {"pin": "1234", "url": "ws://me:p%40ss@127.0.0.1/a?layer=bus&token=T0KEN..", "path": "a.udb",
                 "headers": {"Authorization": "Bearer abc", "Accept": "text/csv"}, "names": {"token": "renamed"}}
                """;
        SecretFinder finder = new SecretFinder();

        finder.search(
                (Json.Members) JsonReader.read("m", json, new Diagnostics()).orElseThrow(),
                List.of(
                        Key.required("pin", ValueType.TEXT, "").asSecret(),
                        Key.required("url", ValueType.TEXT, "").asSecret(),
                        Key.required("path", ValueType.PATH, "").asSecret(),
                        Key.required("headers", ValueType.mapOf(ValueType.TEXT), ""),
                        Key.required("names", ValueType.mapOf(ValueType.NAME), "")));

        assertThat(finder.secrets().values())
                .containsExactlyInAnyOrder("1234", "p%40ss", "p@ss", "T0KEN..", "Bearer abc");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            https://hooks.example/services/T01/B02/abcdEFGH          | services/T01/B02/abcdEFGH
            https://chat.example/api/webhooks/12/a_b-c_d-e_f-g?wait=1 | 12/a_b-c_d-e_f-g
            https://chat.example/bot12:AAH1dqTcvCH1vGWJxfSeofS/send   | bot12:AAH1dqTcvCH1vGWJxfSeofS/send
            http://127.0.0.1/ping/0b5c1d2e-3f40-4a51-8b62-7c83d94ea5f6 | 0b5c1d2e-3f40-4a51-8b62-7c83d94ea5f6
            http://127.0.0.1/rest/TransportationNetworkService/2026   |
            http://127.0.0.1/hook/buses                               |
            s3://tracks/0b5c1d2e-3f40-4a51-8b62-7c83d94ea5f6          |
            """)
    void masksThePathOfAWebhookAndOneThatHoldsAKeyButLeavesRecordsAlone(String url, String secret) {
        SecretFinder finder = new SecretFinder();
        finder.search(
                (Json.Members) JsonReader.read("m", "{\"url\": \"" + url + "\"}", new Diagnostics())
                        .orElseThrow(),
                List.of(Key.required("url", ValueType.TEXT, "").asSecret()));

        assertThat(finder.places())
                .map(place -> place.text().substring(place.from(), place.to()))
                .isEqualTo(secret == null ? List.of() : List.of(secret));
        assertThat(finder.secrets().values()).isEmpty();
    }

    @Test
    void thePlanHasTheSecretsThatVariablesBring() {
        String model = with(
                "'tracklight': {'stormConfig': {'ssl.keystore.password': '${PW}'}}",
                model(file("in"), console("out", "in")));

        assertThat(plan(compile(model, options().withEnvironment(Map.of("PW", "hunter2"))))
                        .secrets()
                        .hide("bad hunter2"))
                .isEqualTo("bad ***");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "'className': 'Nope', 'password': 'hunter2'",
                "'className': 'Nope', 'apiKey': 'a\\'hunter2'",
                "'className': 'Nope', 'path': 'ws://127.0.0.1/broadcast?token=hunter2'",
                "'className': 'FileSender', 'filePath': 's3://key:hunter2@bucket/out'",
                "'className': 'ConsoleSender', 'parallelism': 'http://127.0.0.1/?key=hunter2'",
                "'className': 'Nope', 'url': 'https://hooks.example/services/T01/B02/hunter2'",
                "'password': hunter2",
                "'password' 'hunter2'",
                "'password': 'hunter2\n",
                "'url': 'amqp://me:hunter2@127.0.0.1' 'port': 1",
            })
    void noDiagnosticShowsASecret(String keys) {
        Compilation compilation = compile(model(file("in"), "'out': {'prevNodes': ['in'], " + keys + "}"));

        assertThat(new DiagnosticRenderer(false).render(compilation.diagnostics()))
                .contains("***")
                .doesNotContain("hunter2");
    }
}
