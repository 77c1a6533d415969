package io.tracklight.runtime;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Writes to the worker's log. */
final class LogListener implements RunListener {
    private static final Logger LOG = LoggerFactory.getLogger("io.tracklight");

    @Override
    public void info(@Nullable String node, String message) {
        LOG.info("{}: {}", Objects.requireNonNullElse(node, "run"), message);
    }

    @Override
    public void warn(@Nullable String node, String message) {
        LOG.warn("{}: {}", Objects.requireNonNullElse(node, "run"), message);
    }
}
