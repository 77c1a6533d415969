package io.tracklight.studio.live;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import io.tracklight.store.Store;
import io.tracklight.studio.web.WebServer;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.Map;

/** The file that names the layers, with their settings and fields. Not thread-safe. */
final class LayerFile {
    private static final String NAME = "layers.json";
    private static final int VERSION = 1;

    record Content(int version, Map<String, Layer.Stored> layers) {}

    private final Store store;
    private Map<String, Layer.Stored> saved = Map.of();

    LayerFile(Store store) {
        this.store = store;
    }

    Map<String, Layer.Stored> load() throws IOException {
        try {
            JsonNode json = WebServer.JSON.readTree(store.get(NAME));
            if (json.path("version").asInt() != VERSION || !json.path("layers").isObject()) {
                throw unreadable("is not of format version " + VERSION);
            }
            saved = WebServer.JSON
                    .readerFor(Content.class)
                    .with(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES)
                    .<Content>readValue(json)
                    .layers();
        } catch (NoSuchFileException none) {
            saved = Map.of();
        } catch (JacksonException e) {
            throw unreadable("is damaged (" + e.getOriginalMessage() + ")");
        }
        return saved;
    }

    private IOException unreadable(String why) {
        return new IOException(store + "/" + NAME + " " + why + "; deleting it resets the layers' settings");
    }

    /** Writes nothing if nothing has changed. */
    void save(Map<String, Layer.Stored> layers) throws IOException {
        if (!layers.equals(saved)) {
            store.put(NAME, WebServer.JSON.writeValueAsBytes(new Content(VERSION, layers)), true);
            saved = layers;
        }
    }
}
