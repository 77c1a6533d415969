package io.tracklight.studio.inbox;

import static io.tracklight.studio.web.WebServer.required;

import com.fasterxml.jackson.databind.JsonNode;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.tracklight.studio.access.Need;
import io.tracklight.studio.web.Refusal;
import io.tracklight.studio.web.Routes;
import io.tracklight.studio.web.WebServer;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Takes notifications as a webhook, and shows them to the owner. */
public final class InboxRoutes implements Routes, Closeable {
    private static final int CAPACITY = 5000;

    private final Inbox inbox;

    record Marking(
            @Nullable Long from,
            @Nullable Long to,
            @Nullable Boolean read) {}

    public InboxRoutes(Path data) throws IOException {
        inbox = new Inbox(data.resolve("inbox.db"), CAPACITY, Clock.systemUTC());
    }

    @Override
    public void addTo(RoutesConfig routes) {
        routes.post("/api/inbox", this::take, Need.BROADCAST);
        routes.get("/api/inbox", this::list, Need.OWNER);
        routes.get("/api/inbox/unread", request -> request.json(inbox.unread()), Need.OWNER);
        routes.post("/api/inbox/marks", this::mark, Need.OWNER);
        routes.delete("/api/inbox/read", request -> inbox.deleteRead(), Need.OWNER);
    }

    private void take(Context request) throws IOException {
        JsonNode post = WebServer.JSON.readTree(request.bodyAsBytes());
        inbox.add(Notification.name(post, "eventId"), Notification.of(post));
        request.status(204);
    }

    private void list(Context request) throws IOException {
        String limit = request.queryParam("limit");
        if (limit != null && !limit.matches("\\d{1,9}")) {
            throw new Refusal(400, "`limit` is a whole number.");
        }
        boolean unreadOnly = "true".equals(request.queryParam("unread"));
        request.json(Map.of(
                "entries", inbox.latest(limit == null ? CAPACITY : Integer.parseInt(limit), unreadOnly),
                "unread", inbox.unread()));
    }

    private void mark(Context request) throws IOException {
        Marking marking = required(WebServer.JSON.readValue(request.bodyAsBytes(), Marking.class), "read");
        inbox.mark(required(marking.from, "from"), required(marking.to, "to"), required(marking.read, "read"));
    }

    @Override
    public void close() throws IOException {
        inbox.close();
    }
}
