package io.tracklight.connector.elastic;

import io.tracklight.data.Schema;
import io.tracklight.model.Key;
import io.tracklight.model.Settings;
import io.tracklight.model.Text;
import io.tracklight.model.ValueType;
import io.tracklight.node.PlanContext;
import io.tracklight.node.SenderPlan;
import io.tracklight.node.SenderType;
import io.tracklight.node.Spec;

/** Declares the sender that keeps a document for each record. */
public final class EsAppendSender implements SenderType {
    private static final Key<Text> INDEX =
            Key.required("queueName", ValueType.NAME, "The index.").alias("index");
    private static final Key<String> TYPE =
            Key.optional("directoryPath", ValueType.TEXT, Destination.TYPE_HELP).alias("typ");

    private static final Spec SPEC = new Spec(
            "EsAppendSender",
            "sender",
            "Adds each record as a document to Elasticsearch or OpenSearch.",
            "The document's ID is the event ID, so a record that is repeated after a fault is stored once.\n"
                    + Destination.HELP,
            Destination.keysWith(INDEX, TYPE));

    @Override
    public Spec spec() {
        return SPEC;
    }

    @Override
    public SenderPlan plan(Settings settings, Schema input, PlanContext context) {
        Destination destination =
                Destination.of(settings, INDEX, TYPE, Documents.of(settings, input, false, context), context);
        return new SenderPlan(Integer.MAX_VALUE, true, task -> Appender.open(destination, task));
    }
}
