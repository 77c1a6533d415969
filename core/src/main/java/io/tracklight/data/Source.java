package io.tracklight.data;

/**
 * A file, connection, partition or node that records come from.
 *
 * @param identity the same on every replay, and different for every other source of the topology
 * @param label what a user reads before a place's number, such as {@code buses.csv line} or {@code topic[3] offset}
 * @param header the line that names the columns of its records, which a dead letter needs to be read again; or empty
 */
public record Source(long identity, String label, String header) {
    public Source(long identity, String label) {
        this(identity, label, "");
    }

    public static Source of(String identity, String label) {
        return new Source(Hash.of(identity), label);
    }
}
