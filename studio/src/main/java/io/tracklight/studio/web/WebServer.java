package io.tracklight.studio.web;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.javalin.Javalin;
import io.javalin.compression.CompressionStrategy;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.HttpResponseException;
import io.javalin.json.JavalinJackson;
import io.javalin.util.JavalinException;
import io.tracklight.node.Causes;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Starts Javalin, and has every failure answered as {@code {"error": "..."}}. */
public final class WebServer {
    public static final int LARGEST_REQUEST = 32 << 20;

    /** Passes over members that it does not know. */
    public static final ObjectMapper JSON =
            new ObjectMapper().disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES);

    /** How many bytes of small messages go out in one write. */
    private static final int SOCKET_WRITE_BYTES = 64 << 10;

    private static final Logger LOG = LoggerFactory.getLogger(WebServer.class);

    private WebServer() {}

    public static Javalin start(String bind, int port, List<Routes> features) throws IOException {
        Javalin server = Javalin.create(config -> {
            config.startup.showJavalinBanner = false;
            config.startup.showOldJavalinVersionWarning = false;
            config.http.maxRequestSize = LARGEST_REQUEST;
            config.http.compressionStrategy = CompressionStrategy.NONE;
            config.jsonMapper(new JavalinJackson(JSON, false));
            config.jetty.modifyWebSocketServletFactory(sockets -> sockets.setOutputBufferSize(SOCKET_WRITE_BYTES));
            answerFailures(config.routes);
            features.forEach(feature -> feature.addTo(config.routes));
        });
        try {
            return server.start(bind, port);
        } catch (JavalinException e) {
            Throwable cause = e;
            while (cause.getCause() != null) {
                cause = cause.getCause();
            }
            throw new IOException("the studio cannot listen on " + bind + ":" + port + ": " + Causes.of(cause)
                    + "; --port chooses another port");
        }
    }

    private static void answerFailures(RoutesConfig routes) {
        routes.exception(Refusal.class, (e, request) -> answer(request, e.status(), e.getMessage()));
        routes.exception(HttpResponseException.class, (e, request) -> answer(request, e.getStatus(), e.getMessage()));
        routes.exception(IOException.class, (e, request) -> {
            if (e instanceof JacksonException json) {
                answer(request, 400, "The request is not the JSON that is expected: " + json.getOriginalMessage());
            } else {
                answer(request, 500, Causes.of(e));
            }
        });
        routes.exception(Exception.class, (e, request) -> {
            LOG.error("{} failed", request.path(), e);
            answer(
                    request,
                    500,
                    "The studio failed unexpectedly (" + e.getClass().getSimpleName() + "); --verbose shows where.");
        });
    }

    private static void answer(Context request, int status, @Nullable String message) {
        request.status(status).json(Map.of("error", String.valueOf(message)));
    }

    /** A member of a request's JSON that must be there. */
    public static <T> T required(@Nullable T value, String name) {
        if (value == null) {
            throw new Refusal(400, "The request has no `" + name + "`.");
        }
        return value;
    }
}
