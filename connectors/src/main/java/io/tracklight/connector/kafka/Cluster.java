package io.tracklight.connector.kafka;

import io.tracklight.net.Trouble;
import io.tracklight.node.Causes;
import io.tracklight.node.NodeFailure;
import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.function.Function;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.errors.AuthenticationException;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.InvalidTopicException;
import org.apache.kafka.common.errors.SslAuthenticationException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.apache.kafka.common.errors.UnsupportedVersionException;
import org.jspecify.annotations.Nullable;

/** Asks the brokers about topics and groups, and puts their failures into words. Safe for any thread. */
final class Cluster implements Closeable {
    private static final int ANSWER_MILLIS = 5000;

    private final KafkaSettings settings;
    private @Nullable Admin admin;
    private boolean closed;

    Cluster(KafkaSettings settings) {
        this.settings = settings;
    }

    /** Waits a few seconds at most. */
    <T> T ask(Function<Admin, KafkaFuture<T>> question) throws IOException {
        try {
            return question.apply(admin()).get();
        } catch (ExecutionException | KafkaException e) {
            throw explain(settings, e);
        } catch (InterruptedException e) {
            throw Trouble.interrupted();
        }
    }

    /** As {@link #ask}, with nothing for a topic that does not exist. */
    <T> Optional<T> askOfTopic(Function<Admin, KafkaFuture<T>> question) throws IOException {
        try {
            return Optional.of(ask(question));
        } catch (IOException e) {
            if (e.getCause() instanceof UnknownTopicOrPartitionException) {
                return Optional.empty();
            }
            throw e;
        }
    }

    private synchronized Admin admin() throws IOException {
        if (closed) {
            throw new InterruptedIOException("the run is stopping");
        }
        if (admin == null) {
            admin = Admin.create(settings.over(
                    Map.of("default.api.timeout.ms", ANSWER_MILLIS, "request.timeout.ms", ANSWER_MILLIS)));
        }
        return admin;
    }

    /** The failure to ride out; throws {@link NodeFailure} for one that waiting cannot mend. */
    static IOException explain(KafkaSettings settings, Throwable failure) {
        Throwable cause = failure;
        while (cause.getCause() != null
                && (cause instanceof ExecutionException || cause.getClass() == KafkaException.class)) {
            cause = cause.getCause();
        }
        String words = Causes.of(cause);
        if (cause instanceof TimeoutException) {
            return new IOException(
                    "cannot reach " + settings
                            + "; check `servers`, `security.protocol` and the brokers' advertised listeners",
                    cause);
        } else if (words.startsWith("No resolvable bootstrap urls")) {
            return new IOException("cannot reach " + settings + ": unknown host", cause);
        } else if (cause instanceof SslAuthenticationException) {
            String why = Trouble.of(cause).replace("`tls.caFile`", "`ssl.truststore.location`");
            throw new NodeFailure("cannot connect to " + settings + ": " + why + "; check `properties`", cause);
        } else if (cause instanceof AuthenticationException) {
            throw new NodeFailure("cannot log in to " + settings + ": " + words + "; check `properties`", cause);
        } else if (cause instanceof AuthorizationException) {
            throw new NodeFailure(settings + " denies access: " + words + "; grant it to this user", cause);
        } else if (cause instanceof InvalidTopicException || cause instanceof UnsupportedVersionException) {
            throw new NodeFailure(settings + " refuses: " + words, cause);
        } else if (cause instanceof ConfigException) {
            throw new NodeFailure("Kafka's client refuses `properties`: " + words, cause);
        } else if (isFromMakingClient(failure)) {
            // The parser of a JAAS entry quotes the piece that it stumbled on, which may be of the password.
            boolean jaas = Arrays.stream(cause.getStackTrace())
                    .anyMatch(at -> at.getClassName().endsWith(".JaasConfig"));
            throw new NodeFailure(
                    "Kafka's client refuses `properties`: " + (jaas ? "`sasl.jaas.config` is malformed" : words));
        }
        return new IOException(settings + ": " + words, cause);
    }

    private static boolean isFromMakingClient(Throwable failure) {
        String message = String.valueOf(failure.getMessage());
        return message.startsWith("Failed to construct kafka") || message.startsWith("Failed to create new Kafka");
    }

    @Override
    public synchronized void close() {
        closed = true;
        if (admin != null) {
            admin.close(Duration.ZERO);
        }
    }
}
