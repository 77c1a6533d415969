package io.tracklight.connector.mqtt;

import io.tracklight.format.Formats;
import io.tracklight.format.Metadata;
import io.tracklight.format.json.JsonFormatter;
import io.tracklight.model.ChosenFormat;
import io.tracklight.model.Key;
import io.tracklight.model.Settings;
import io.tracklight.model.Text;
import io.tracklight.model.ValueType;
import io.tracklight.node.PlanContext;
import io.tracklight.node.ReceiverPlan;
import io.tracklight.node.ReceiverType;
import io.tracklight.node.Spec;
import java.util.List;
import java.util.regex.Pattern;

/** Declares the receiver of what Neuron gateways upload through MQTT. */
public final class NeuronReceiver implements ReceiverType {
    private static final Pattern MEMBER =
            Pattern.compile("(\\$\\.)?(node|group|timestamp|(values|errors|metas)(\\..+)?)");
    private static final Key<ChosenFormat> READER = Key.withDefault(
            "reader",
            ValueType.FORMAT,
            "{\"className\": \"JsonFormatter\"}",
            "Only for the limits of `JsonFormatter`.");
    private static final Spec SPEC = new Spec(
            "NeuronReceiver",
            "receiver",
            "Reads the tags that a Neuron gateway uploads through MQTT.",
            """
            Each upload is one record, whether it is in Neuron's values, tags or ECP format. A field's `source` is \
            `node`, `group`, `timestamp`, `values.TAG` for a tag's value, or `errors.TAG` for the code of a tag that \
            could not be collected, whose value is then null. Any other message goes to the dead letters; read Neuron's \
            custom format with `MqttReceiver`. Sessions, delivery and the `topic` attribute are as for that node.""",
            Interest.keys(READER));

    @Override
    public Spec spec() {
        return SPEC;
    }

    @Override
    public ReceiverPlan plan(Settings settings, PlanContext context) {
        ChosenFormat reader = settings.get(READER);
        if (!(reader.type() instanceof JsonFormatter)) {
            throw context.refuse(settings.span(READER), "Neuron uploads JSON", "remove `reader`");
        }
        for (Settings field :
                settings.get(Formats.METADATA).find(Metadata.FIELDS).orElse(List.of())) {
            Text source = field.find(Metadata.SOURCE).orElse(field.get(Metadata.NAME));
            boolean isRead = !field.has(Metadata.EXPRESSION) && !field.has(Metadata.ATTRIBUTE);
            if (isRead && !MEMBER.matcher(source.value()).matches()) {
                context.diagnostics()
                        .error(
                                source.span(),
                                "an upload has no member `" + source + "`",
                                "for a tag of that name, write `\"source\": \"values." + source + "\"`");
            }
        }
        return Interest.plan(settings, reader, payload -> NeuronUpload.inValuesFormat(payload), context);
    }
}
