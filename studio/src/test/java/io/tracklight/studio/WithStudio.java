package io.tracklight.studio;

import com.fasterxml.jackson.databind.JsonNode;
import io.tracklight.studio.web.WebServer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** Gives a class of tests one studio. Each test takes layers of its own. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
public abstract class WithStudio {
    protected Studio studio;
    protected Caller caller;

    @BeforeAll
    void open(@TempDir Path folder) throws IOException {
        studio = new Studio(StudioOptions.of(folder));
        caller = Caller.of(studio);
    }

    @AfterAll
    void close() throws IOException {
        studio.close();
    }

    protected Caller owner() {
        return caller.withToken(studio.tokens().owner());
    }

    protected void broadcast(String layer, String... messages) throws Exception {
        Wire.broadcast(studio, layer, messages);
    }

    /** From JSON that has {@code '} for {@code "}. */
    protected static JsonNode json(String text) throws IOException {
        return WebServer.JSON.readTree(text.replace('\'', '"'));
    }

    /** The IDs of a collection's features. */
    protected static List<String> ids(JsonNode collection) {
        return collection
                .get("features")
                .valueStream()
                .map(feature -> feature.get("id").asText())
                .toList();
    }
}
