package io.tracklight.plugin;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** The plug-ins that come with Tracklight, known by name so that a model which needs one can be told. */
public enum Shipped {
    HDFS("hdfs://"),
    S3("s3://", "s3a://"),
    CAMEL("CamelReceiver"),
    VIDEO("VideoReceiver");

    @SuppressWarnings("ImmutableEnumChecker")
    private final List<String> offers;

    Shipped(String... offers) {
        this.offers = List.of(offers);
    }

    /** The one that has a node, or a scheme such as {@code s3://}. */
    public static Optional<Shipped> offering(String name) {
        return Stream.of(values())
                .filter(plugin -> plugin.offers.stream().anyMatch(name::equalsIgnoreCase))
                .findFirst();
    }

    /** What {@code --plugin} takes for it. */
    public String id() {
        return name().toLowerCase(Locale.ROOT);
    }

    public String hint() {
        return "add `--plugin " + id() + "` to the command (for a cluster, to `package` or `submit`)";
    }
}
