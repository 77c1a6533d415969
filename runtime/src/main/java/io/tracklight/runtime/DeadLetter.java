package io.tracklight.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import io.tracklight.data.Batch;
import io.tracklight.data.Bytes;
import io.tracklight.data.TextColumn;
import io.tracklight.plan.Secrets;
import java.time.Instant;
import java.util.Arrays;
import java.util.Base64;

/**
 * A rejected record, with its secrets hidden.
 *
 * @param base64 the original bytes where they are not UTF-8 text, else empty
 * @param header the first line of the record's file where that names the columns, else empty
 */
record DeadLetter(
        String node,
        String place,
        String reason,
        String text,
        String base64,
        String header,
        String eventId,
        Instant takenIn) {

    static DeadLetter of(String node, Batch batch, int row, String reason, Secrets secrets) {
        TextColumn texts = batch.origins().texts();
        int origin = batch.origin(row);
        byte[] original =
                Arrays.copyOfRange(texts.bytes(), texts.start(origin), texts.start(origin) + texts.length(origin));
        String text = new String(original, UTF_8);
        String shown = secrets.hide(text);
        boolean needsBytes = !Arrays.equals(text.getBytes(UTF_8), original) && text.equals(shown);
        return new DeadLetter(
                node,
                secrets.hide(batch.origins().describe(origin)),
                secrets.hide(reason),
                shown,
                needsBytes ? Base64.getEncoder().encodeToString(original) : "",
                secrets.hide(batch.origins().sources()[origin].header()),
                batch.eventId(row),
                Instant.ofEpochMilli(batch.origins().intakeMillis()[origin]));
    }

    /** As one line of JSON. */
    void appendTo(Bytes lines) {
        StringBuilder line = new StringBuilder();
        add(line, "node", node);
        add(line, "place", place);
        add(line, "reason", reason);
        add(line, "text", text);
        if (!base64.isEmpty()) {
            add(line, "base64", base64);
        }
        if (!header.isEmpty()) {
            add(line, "header", header);
        }
        add(line, "eventId", eventId);
        add(line, "takenIn", takenIn.toString());
        lines.append(line.append("}\n").toString().getBytes(UTF_8));
    }

    private static void add(StringBuilder line, String name, String value) {
        line.append(line.isEmpty() ? "{\"" : ",\"").append(name).append("\":\"");
        JsonStringEncoder.getInstance().quoteAsString(value, line);
        line.append('"');
    }
}
