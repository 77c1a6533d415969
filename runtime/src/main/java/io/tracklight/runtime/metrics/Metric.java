package io.tracklight.runtime.metrics;

import java.math.BigDecimal;
import java.util.Locale;

/** What is measured, and its names in Storm and in Prometheus. */
public enum Metric {
    RECORDS_IN("Records that reached the task."),
    RECORDS_OUT("Records that left the task."),
    RECORDS_REJECTED("Records that went to the dead letters."),
    RECORDS_UNTAKEN("Records that a sender let go because nobody was connected."),
    LAG("What a receiver has yet to read: messages of Kafka, bytes of a file or journal."),
    STATE_ENTRIES("Entries in the task's part of the last checkpoint."),
    STATE_BYTES("Size of the task's part of the last checkpoint."),
    CHECKPOINT_AGE_MS("Time since the last checkpoint. An idle topology takes none."),
    UNSAVED_AGE_MS("Age of the oldest work that is in no checkpoint.");

    private static final String MILLIS = "_ms";

    private final String help;

    Metric(String help) {
        this.help = help;
    }

    public String stormName() {
        return words().replace('_', '-');
    }

    private String words() {
        return "tracklight_" + name().toLowerCase(Locale.ROOT);
    }

    private boolean isCounter() {
        return name().startsWith("RECORDS_");
    }

    private String prometheusName() {
        return words().replace(MILLIS, "_seconds") + (isCounter() ? "_total" : "");
    }

    String heading() {
        return "# HELP " + prometheusName() + " " + help + "\n# TYPE " + prometheusName()
                + (isCounter() ? " counter\n" : " gauge\n");
    }

    String sample(String labels, long value) {
        return prometheusName() + "{" + labels + "} "
                + BigDecimal.valueOf(value, words().endsWith(MILLIS) ? 3 : 0).toPlainString() + "\n";
    }
}
