package io.tracklight.it.studio;

import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;

/** Sends features to a layer as a DataFlow client does. JSON may have single quotes. */
final class Broadcaster {
    private final WebSocket socket;

    /** The connection ends with the studio. */
    Broadcaster(RunningStudio studio, String layer) {
        URI url = URI.create(studio.address().replaceFirst("http", "ws") + "/iserver/services/" + layer
                + "/dataflow/broadcast?token=" + studio.token());
        socket = HttpClient.newHttpClient()
                .newWebSocketBuilder()
                .buildAsync(url, new WebSocket.Listener() {})
                .join();
    }

    Broadcaster point(double x, double y, String properties) {
        return feature("'geometry': {'type': 'Point', 'coordinates': [" + x + ", " + y + "]}, 'properties': {"
                + properties + "}");
    }

    Broadcaster feature(String members) {
        socket.sendText(("{'type': 'Feature', " + members + "}").replace('\'', '"'), true)
                .join();
        return this;
    }
}
