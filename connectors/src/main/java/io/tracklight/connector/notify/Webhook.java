package io.tracklight.connector.notify;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tracklight.connector.http.Endpoint;
import io.tracklight.connector.http.HttpSender;
import io.tracklight.data.Batch;
import io.tracklight.data.Role;
import io.tracklight.data.Schema;
import io.tracklight.format.Formats;
import io.tracklight.format.json.JsonSyntax;
import io.tracklight.node.Encoder;
import io.tracklight.node.Rejects;
import io.tracklight.node.Sender;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Geometry;

/** Posts each notification as JSON. */
final class Webhook implements Channel {
    private final String node;
    private final Schema schema;
    private final Encoder records;
    private final Sender poster;
    private byte[] body = {};
    private String key = "";

    Webhook(Endpoint endpoint, Schema schema, String node) {
        this.node = node;
        this.schema = schema;
        records = Formats.json(schema);
        poster = HttpSender.postingJson(
                endpoint, record -> new Encoder.Encoded(body, new int[] {body.length}, 1, 0), eventId -> key);
    }

    @Override
    public void deliver(Wording.Notice notice, Batch record, Rejects rejects) throws IOException {
        body = "{\"title\":%s,\"text\":%s,\"eventId\":\"%s\",\"node\":%s,\"place\":%s,\"record\":%s}"
                .formatted(
                        JsonSyntax.quote(notice.title()),
                        JsonSyntax.quote(notice.text()),
                        record.eventId(0),
                        JsonSyntax.quote(node),
                        place(record),
                        new String(records.encode(record).message(0), UTF_8))
                .getBytes(UTF_8);
        key = notice.identity(record.eventId(0));
        poster.send(record, rejects);
    }

    /** The record's point, or the middle of its geometry's box, as JSON. */
    private String place(Batch record) {
        double x = Double.NaN;
        double y = Double.NaN;
        if (value(record, Role.GEOMETRY) instanceof Geometry geometry && !geometry.isEmpty()) {
            Coordinate middle = geometry.getEnvelopeInternal().centre();
            x = middle.x;
            y = middle.y;
        } else if (value(record, Role.X) instanceof Number east && value(record, Role.Y) instanceof Number north) {
            x = east.doubleValue();
            y = north.doubleValue();
        }
        return Double.isFinite(x + y) ? "{\"x\":" + x + ",\"y\":" + y + ",\"epsg\":" + schema.epsg() + "}" : "null";
    }

    private @Nullable Object value(Batch record, Role role) {
        return schema.has(role) ? record.column(schema.column(role)).get(0) : null;
    }

    @Override
    public void close() throws IOException {
        poster.close();
    }
}
