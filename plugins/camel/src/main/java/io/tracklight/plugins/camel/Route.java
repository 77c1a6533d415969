package io.tracklight.plugins.camel;

import io.tracklight.node.Backoff;
import io.tracklight.node.Causes;
import io.tracklight.node.Feed;
import io.tracklight.node.Inlet;
import io.tracklight.node.NodeFailure;
import io.tracklight.node.TaskContext;
import io.tracklight.plugins.camel.CamelReceiver.Source;
import java.io.EOFException;
import java.io.IOException;
import java.nio.channels.ClosedChannelException;
import java.util.LinkedHashMap;
import java.util.Objects;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.apache.camel.CamelContext;
import org.apache.camel.Endpoint;
import org.apache.camel.Exchange;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.impl.DefaultCamelContext;
import org.apache.camel.spi.ExceptionHandler;
import org.apache.camel.support.DefaultEndpoint;
import org.apache.camel.support.PropertyBindingSupport;
import org.jspecify.annotations.Nullable;

/** A Camel context with one route, from the endpoint into the journal. */
final class Route implements Feed {
    private static final long STOP_SECONDS = 3;
    private static final long QUIET_CHECK_MILLIS = 100;

    private final Source source;
    private final TaskContext task;
    private final Inlet inlet;
    private final Exchanges exchanges;
    private final CountDownLatch closed = new CountDownLatch(1);
    private final Thread thread = new Thread(this::run, "tracklight-camel");

    private Route(Source source, TaskContext task, Inlet inlet) {
        this.source = source;
        this.task = task;
        this.inlet = inlet;
        this.exchanges = new Exchanges(source, inlet);
    }

    static Feed start(Source source, TaskContext task, Inlet inlet) {
        Route route = new Route(source, task, inlet);
        try {
            // Nothing connects until a context starts, so a failure here is the model's.
            route.configure().close();
        } catch (Exception | LinkageError e) {
            String cure = e instanceof LinkageError || rootOf(e) instanceof ClassNotFoundException
                    ? "; load the jars that the component depends on too"
                    : "";
            throw new NodeFailure("Camel cannot use " + source.name() + ": " + oneLine(e) + cure, e);
        }
        route.thread.setDaemon(true);
        route.thread.setContextClassLoader(Route.class.getClassLoader());
        route.thread.start();
        return route;
    }

    private CamelContext configure() throws Exception {
        DefaultCamelContext camel = new DefaultCamelContext(false);
        camel.setApplicationContextClassLoader(Route.class.getClassLoader());
        camel.disableJMX();
        camel.setStreamCaching(false);
        camel.build();
        camel.getShutdownStrategy().setTimeout(STOP_SECONDS);
        PropertyBindingSupport.build()
                .withMandatory(true)
                .withIgnoreCase(true)
                .bind(camel, camel.getComponent(source.scheme(), true, false), new LinkedHashMap<>(source.options()));
        Endpoint endpoint = camel.getEndpoint(source.uri());
        if (endpoint instanceof DefaultEndpoint standard) {
            standard.setExceptionHandler(new Warnings());
        }
        camel.addRoutes(new RouteBuilder() {
            @Override
            public void configure() {
                // A failed exchange goes back to the component, which keeps the message.
                errorHandler(noErrorHandler());
                from(endpoint).process(exchanges);
            }
        });
        return camel;
    }

    private void run() {
        Backoff backoff = new Backoff();
        try {
            while (!serve() && !closed.await(backoff.nextMillis(), TimeUnit.MILLISECONDS)) {
                exchanges.noteActivity();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** Returns false if the route could not start. */
    private boolean serve() throws InterruptedException {
        try (CamelContext camel = configure()) {
            camel.start();
            exchanges.noteActivity();
            task.info("receiving from " + source.name());
            while (task.once() && !exchanges.isQuiet() && closed.getCount() > 0) {
                Thread.sleep(QUIET_CHECK_MILLIS);
            }
            if (!task.once()) {
                closed.await();
            }
        } catch (InterruptedException e) {
            throw e;
        } catch (Exception | LinkageError e) {
            warn(e);
            return false;
        }
        if (task.once()) {
            inlet.finish();
        }
        return true;
    }

    private void warn(Throwable failure) {
        exchanges.noteActivity();
        if (closed.getCount() > 0) {
            task.retrying("cannot receive from " + source.name() + ": " + oneLine(rootOf(failure)), "trying again");
        }
    }

    private static Throwable rootOf(Throwable failure) {
        Throwable cause = failure;
        while (cause.getCause() != null) {
            cause = Objects.requireNonNull(cause.getCause());
        }
        return cause;
    }

    /** Components copy a cause into their message with its class, and a server's missing reply as {@code null}. */
    static String oneLine(Throwable failure) {
        if (failure instanceof EOFException || failure instanceof ClosedChannelException) {
            return "the connection was closed";
        }
        return Causes.of(failure)
                .replaceAll("(\\w+\\.)+\\w*Exception: |(?<=: )null ", "")
                .strip()
                .replaceAll("\\s+", " ");
    }

    @Override
    public void close() throws IOException {
        closed.countDown();
        try {
            thread.join(TimeUnit.SECONDS.toMillis(3 * STOP_SECONDS));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        thread.interrupt();
    }

    /** What a component rides out by itself would otherwise only be in Camel's log. */
    private final class Warnings implements ExceptionHandler {
        @Override
        public void handleException(Throwable failure) {
            warn(failure);
        }

        @Override
        public void handleException(@Nullable String message, @Nullable Throwable failure) {
            handleException(failure == null ? new IOException(message) : failure);
        }

        @Override
        public void handleException(
                @Nullable String message, @Nullable Exchange exchange, @Nullable Throwable failure) {
            handleException(message, failure);
        }
    }
}
