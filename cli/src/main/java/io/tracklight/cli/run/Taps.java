package io.tracklight.cli.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import io.tracklight.compiler.report.Printable;
import io.tracklight.data.Batch;
import io.tracklight.format.Formats;
import io.tracklight.node.Encoder;
import io.tracklight.plan.Plan;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** Prints the records that leave chosen nodes, each as a line of JSON that names its node. */
final class Taps {

    private final Map<String, Encoder> encoders = new HashMap<>();

    Taps(Plan plan, Set<String> nodes) {
        for (String node : nodes) {
            encoders.put(node, Formats.json(plan.node(node).output()));
        }
    }

    /** For any task's thread. */
    void print(String node, Batch batch) {
        Encoder encoder = encoders.get(node);
        if (encoder == null) {
            return;
        }
        StringBuilder lines = new StringBuilder();
        synchronized (encoder) {
            Encoder.Encoded records = encoder.encode(batch);
            for (int row = 0; row < records.count(); row++) {
                JsonStringEncoder.getInstance().quoteAsString(node, lines.append("{\"tap\":\""));
                lines.append("\",\"record\":")
                        .append(Printable.of(new String(records.message(row), UTF_8)))
                        .append("}\n");
            }
        }
        // One write, so that lines stay whole beside those of a ConsoleSender.
        byte[] bytes = lines.toString().getBytes(UTF_8);
        System.out.write(bytes, 0, bytes.length);
        System.out.flush();
    }
}
