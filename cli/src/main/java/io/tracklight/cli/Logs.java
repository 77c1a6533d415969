package io.tracklight.cli;

/** The logs of Storm and the other libraries, which go to standard error, and only with {@code --verbose}. */
final class Logs {
    private Logs() {}

    /** Must come before the first logger is made. A level in {@code TRACKLIGHT_OPTS} wins. */
    static void configure(boolean verbose) {
        if (verbose) {
            System.getProperties().putIfAbsent("org.slf4j.simpleLogger.defaultLogLevel", "info");
        } else {
            // A class that configures nothing leaves java.util.logging without a handler.
            System.getProperties().putIfAbsent("java.util.logging.config.class", Object.class.getName());
        }
    }
}
