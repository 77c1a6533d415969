package io.tracklight.benchmarks.harness;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.tracklight.benchmarks.job.Address;
import io.tracklight.benchmarks.job.DetailedPosition;
import io.tracklight.benchmarks.job.Fence;
import io.tracklight.benchmarks.job.Format;
import io.tracklight.benchmarks.job.Job;
import io.tracklight.benchmarks.job.TimeText;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A job as a model, with every setting that bears on speed left at its default. */
final class TracklightModel {
    private static final List<String> FIELDS = List.of("id", "time", "x", "y", "speed", "heading");
    private static final List<String> TYPES = List.of("TEXT", "DATETIME", "DOUBLE", "DOUBLE", "DOUBLE", "INT32");

    private final ObjectNode model = JsonNodeFactory.instance.objectNode().put("version", 9000);
    private final ObjectNode nodes = model.putObject("stream").putObject("nodeDic");
    private @Nullable String previous;

    private TracklightModel() {}

    static String text(Job job, Contender contender) {
        TracklightModel builder = new TracklightModel();
        ObjectNode parameters = builder.model.putObject("sparkParameter").put("interval", Job.CHECKPOINT_MILLIS);
        if (contender != Contender.TRACKLIGHT_NO_CHECKPOINTS) {
            parameters.put("checkPointDir", job.scratch() + "/checkpoints");
        }
        builder.receiver(job);
        builder.statelessSteps(job.extraPairs());
        if (job.windowed()) {
            builder.window();
        }
        if (job.fences() != null) {
            builder.geofence(job.fences(), job.changesOnly());
        }
        if (contender == Contender.TRACKLIGHT_NOISE_OPTIONS) {
            builder.noiseOptions();
        }
        builder.sender(job);
        if (job.parallelism() > 1) {
            builder.spreadOver(job.parallelism());
        }
        return builder.model.toPrettyString();
    }

    private void receiver(Job job) {
        ObjectNode receiver;
        if (Address.isKafka(job.input())) {
            Address topic = Address.of(job.input());
            receiver = append("positions", "KafkaReceiver")
                    .put("servers", topic.server())
                    .put("topics", topic.topic())
                    .put("offset", "earliest");
        } else if (Address.isSocket(job.input())) {
            receiver = socket(append("positions", "SocketReceiver"), job.input());
        } else {
            receiver = append("positions", "SingleTextFileReceiver").put("filePath", job.input());
        }
        receiver.putObject("reader").put("className", formatter(job.inputFormat()));
        ArrayNode fields = receiver.putObject("metadata")
                .put("epsg", 4326)
                .put("featureType", "POINT")
                .put("idFieldName", "id")
                .put("dateTimeFormat", TimeText.PATTERN)
                .putArray("fieldInfos");
        for (int i = 0; i < FIELDS.size(); i++) {
            fields.addObject()
                    .put("name", FIELDS.get(i))
                    .put("source", job.inputFormat() == Format.CSV ? Integer.toString(i) : FIELDS.get(i))
                    .put("nType", TYPES.get(i));
        }
        for (int i = 0; i < job.extraColumns(); i++) {
            boolean last = i == job.extraColumns() - 1;
            fields.addObject()
                    .put("name", last ? DetailedPosition.NOTE : DetailedPosition.readingName(i))
                    .put("source", Integer.toString(FIELDS.size() + i))
                    .put("nType", last ? "TEXT" : "DOUBLE");
        }
    }

    private void sender(Job job) {
        ObjectNode sender;
        if (Address.isKafka(job.output())) {
            Address topic = Address.of(job.output());
            sender = append("writer", "KafkaSender")
                    .put("servers", topic.server())
                    .put("topic", topic.topic());
        } else if (Address.isSocket(job.output())) {
            sender = socket(append("writer", "SocketClientSender"), job.output());
        } else {
            sender = append("writer", "FileSender").put("filePath", job.output());
        }
        sender.putObject("formatter").put("className", formatter(job.outputFormat()));
    }

    private static ObjectNode socket(ObjectNode node, String address) {
        Address server = Address.of(address);
        return node.put("host", server.host()).put("port", server.port());
    }

    /** Each worker gets a task of each step, as in the Storm topology. */
    private void spreadOver(int workers) {
        model.putObject("tracklight").put("workers", workers);
        for (String node : List.of("moving", "kmh", "geofence")) {
            nodes.withObjectProperty(node).put("parallelism", workers);
        }
    }

    private void statelessSteps(int extraPairs) {
        append("moving", "FeatureFilter").put("filter", "[speed] > 5");
        append("kmh", "FeatureInsertMapper")
                .put("insertIndex", FIELDS.size())
                .put("fieldName", "kmh")
                .put("nType", "DOUBLE")
                .put("expression", "[speed] * 3.6");
        for (int n = 1; n <= extraPairs; n++) {
            append("filter" + n, "FeatureFilter").put("filter", "[heading] != " + n);
            append("mapper" + n, "FeatureCalculateMapper")
                    .put("fieldName", "kmh")
                    .put("expression", "[kmh] * 0.5 + " + n);
        }
    }

    private void window() {
        nodes.withObject("/positions/metadata").put("timeFieldName", "time").put("maxAhead", "36500d");
        ArrayNode aggregates = append("window", "WindowMapper")
                .put("size", Job.WINDOW_MILLIS)
                .put("endFieldName", "")
                .putArray("aggregates");
        aggregates.addObject().put("function", "count");
        aggregates.addObject().put("function", "min").put("fieldName", "kmh");
        aggregates.addObject().put("function", "max").put("fieldName", "kmh");
        // Of whole numbers, so that the contenders agree in every digit.
        aggregates.addObject().put("function", "mean").put("fieldName", "heading");
    }

    private void geofence(String fences, boolean changesOnly) {
        ObjectNode geofence = append("geofence", "GeoTaggerMapper")
                .put("fenceID", Fence.ID_PROPERTY)
                .put("fenceName", Fence.NAME_PROPERTY);
        geofence.putObject("connection")
                .put("type", "geojson")
                .putArray("info")
                .addObject()
                .put("server", fences);
        if (changesOnly) {
            geofence.putArray("statuses").add("ENTER").add("EXIT");
        }
    }

    /** The speed, from 5 to 46, stands in for an accuracy in metres. */
    private void noiseOptions() {
        nodes.withObject("/positions/metadata").put("timeFieldName", "time");
        nodes.withObject("/geofence")
                .put("exitBuffer", 50)
                .put("accuracyFieldName", "speed")
                .put("confirmAfter", "20s")
                .put("dwellAfter", "5m")
                .put("detectCrossing", true)
                .put("forgetAfter", "1h")
                .put("durationFieldName", "stay")
                .put("reasonFieldName", "reason");
    }

    private ObjectNode append(String name, String className) {
        ObjectNode node = nodes.putObject(name).put("className", className).put("name", name);
        if (previous != null) {
            node.putArray("prevNodes").add(previous);
        }
        previous = name;
        return node;
    }

    private static String formatter(Format format) {
        return switch (format) {
            case CSV -> "CSVFormatter";
            case JSON -> "JsonFormatter";
            case GEOJSON -> "GeoJsonFormatter";
        };
    }
}
