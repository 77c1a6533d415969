package io.tracklight.node;

import io.tracklight.data.Schema;
import io.tracklight.model.Settings;
import java.util.function.Supplier;

/** A kind of formatter. Implementations are listed in {@code META-INF/services/io.tracklight.node.FormatType}. */
public interface FormatType {
    Spec spec();

    /**
     * Plans a receiver's input.
     *
     * @param settings the formatter's own
     * @param metadata the receiver's {@code metadata}
     */
    Reading reading(Settings settings, Settings metadata, PlanContext context);

    /** Plans a sender's output. Each task takes its own encoder. */
    Supplier<Encoder> writing(Settings settings, Schema schema, PlanContext context);
}
