package io.tracklight.connector.elastic;

import io.tracklight.connector.upsert.FeatureKey;
import io.tracklight.data.Schema;
import io.tracklight.model.Key;
import io.tracklight.model.Settings;
import io.tracklight.model.Text;
import io.tracklight.model.ValueType;
import io.tracklight.node.PlanContext;
import io.tracklight.node.SenderPlan;
import io.tracklight.node.SenderType;
import io.tracklight.node.Spec;

/** Declares the sender that keeps a document for each feature. */
public final class EsUpdateSender implements SenderType {
    private static final Key<Text> INDEX = Key.required("index", ValueType.NAME, "The index.");
    private static final Key<String> TYPE = Key.optional("typ", ValueType.TEXT, Destination.TYPE_HELP);

    private static final Spec SPEC = new Spec(
            "EsUpdateSender",
            "sender",
            "Keeps the newest record of each feature as a document in Elasticsearch or OpenSearch.",
            "The document's ID is the feature's, of at most 512 bytes. " + FeatureKey.HELP + "\n" + Destination.HELP,
            Destination.keysWith(INDEX, TYPE, FeatureKey.ID_FIELD));

    @Override
    public Spec spec() {
        return SPEC;
    }

    @Override
    public SenderPlan plan(Settings settings, Schema input, PlanContext context) {
        Destination destination =
                Destination.of(settings, INDEX, TYPE, Documents.of(settings, input, true, context), context);
        FeatureKey feature = FeatureKey.of(settings, input, context);
        return new SenderPlan(feature.maxTasks(), true, task -> Updater.open(destination, feature, task));
    }
}
