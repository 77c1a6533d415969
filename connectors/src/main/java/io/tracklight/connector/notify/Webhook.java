package io.tracklight.connector.notify;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tracklight.connector.http.Endpoint;
import io.tracklight.connector.http.HttpSender;
import io.tracklight.data.Batch;
import io.tracklight.data.Schema;
import io.tracklight.format.Formats;
import io.tracklight.format.json.JsonSyntax;
import io.tracklight.node.Encoder;
import io.tracklight.node.Rejects;
import io.tracklight.node.Sender;
import java.io.IOException;

/** Posts each notification as JSON. */
final class Webhook implements Channel {
    private final Encoder records;
    private final Sender poster;
    private byte[] body = {};

    Webhook(Endpoint endpoint, Schema schema) {
        records = Formats.json(schema);
        poster = HttpSender.postingJson(endpoint, record -> new Encoder.Encoded(body, new int[] {body.length}, 1, 0));
    }

    @Override
    public void deliver(Wording.Notice notice, Batch record, Rejects rejects) throws IOException {
        body = "{\"title\":%s,\"text\":%s,\"eventId\":\"%s\",\"record\":%s}"
                .formatted(
                        JsonSyntax.quote(notice.title()),
                        JsonSyntax.quote(notice.text()),
                        record.eventId(0),
                        new String(records.encode(record).message(0), UTF_8))
                .getBytes(UTF_8);
        poster.send(record, rejects);
    }

    @Override
    public void close() throws IOException {
        poster.close();
    }
}
