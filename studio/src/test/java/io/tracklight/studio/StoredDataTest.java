package io.tracklight.studio;

import static org.assertj.core.api.Assertions.assertThat;

import io.tracklight.studio.history.Retention;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * What a studio stored at each version of its formats still opens. Each folder in {@code stored} is the data of a studio
 * that watched the harbour example. Add a folder for a new version, and never change one.
 */
class StoredDataTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = "1")
    void tokensDashboardsInboxLayoutsLayersAndHistoryOpenWhole(String version) throws IOException {
        Path stored = Path.of("src/test/resources/stored", version);
        Path data = Files.createDirectory(folder.resolve(".tracklight")).resolve("studio");
        try (Stream<Path> files = Files.walk(stored)) {
            for (Path file : files.toList()) {
                Files.copy(file, data.resolve(stored.relativize(file)));
            }
        }
        Retention forEver = new Retention(Duration.ofDays(36_500), Retention.USUAL.bytes());

        try (Studio studio =
                new Studio(new StudioOptions(folder, "127.0.0.1", 0, List.of(), List.of(), List.of(), forEver))) {
            Caller owner = Caller.of(studio).withToken("the-sample-owner-token");
            Caller visitor = Caller.of(studio).withToken("the-sample-link-token");
            assertThat(visitor.get("/api/shared-dashboard").body()).contains("\"Harbour\"", "\"ferries\"");
            assertThat(owner.get("/api/inbox").body()).contains("Puffin is late");
            assertThat(owner.get("/api/editor/layouts/harbour.streaming")
                            .json()
                            .at("/Zones/y")
                            .asInt())
                    .isEqualTo(96);
            assertThat(owner.get("/api/layers/ferries")
                            .json()
                            .get("timeoutSeconds")
                            .asInt())
                    .isEqualTo(90);
            assertThat(owner.get("/api/layers/ferries/history/extent")
                            .json()
                            .get("count")
                            .asInt())
                    .isEqualTo(5);
            assertThat(owner.get("/api/layers/ferries/history").body()).contains("Island Pier");
            assertThat(owner.get("/api/layers/ferries/events").body()).contains("Tern", "EXIT", "Seal Reserve");
        }
    }
}
