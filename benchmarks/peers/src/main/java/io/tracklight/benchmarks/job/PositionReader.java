package io.tracklight.benchmarks.job;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** Parses positions straight from a stream of bytes, with no string for the line. */
public interface PositionReader {
    /** The next position, or null at the end. */
    @Nullable
    Position next() throws IOException;

    static PositionReader of(Job job, InputStream in) throws IOException {
        return job.inputFormat() == Format.CSV
                ? csv(new CsvCursor(in), job.extraColumns())
                : json(Json.FACTORY.createParser(in));
    }

    static PositionReader csv(CsvCursor csv, int extraColumns) {
        TimeText times = new TimeText();
        return () -> {
            if (!csv.hasLine()) {
                return null;
            }
            Position position = extraColumns == 0 ? new Position() : new DetailedPosition();
            int start = csv.offset();
            position.id = new String(csv.bytes(), start, csv.skipText(), StandardCharsets.UTF_8);
            position.epochSecond = times.parse(csv.bytes(), csv.offset());
            csv.skipFixed(TimeText.LENGTH);
            position.x = csv.number();
            position.y = csv.number();
            position.speed = csv.number();
            position.heading = (int) csv.number();
            if (position instanceof DetailedPosition detailed) {
                readDetails(csv, extraColumns - 1, detailed);
            }
            return position;
        };
    }

    private static void readDetails(CsvCursor csv, int readings, DetailedPosition position) {
        position.readings = new double[readings];
        for (int i = 0; i < readings; i++) {
            position.readings[i] = csv.number();
        }
        int start = csv.offset();
        int length = csv.skipLastText();
        position.note = length == 0 ? null : new String(csv.bytes(), start, length, StandardCharsets.UTF_8);
    }

    private static PositionReader json(JsonParser json) {
        TimeText times = new TimeText();
        return () -> {
            if (json.nextToken() != JsonToken.START_OBJECT) {
                return null;
            }
            Position position = new Position();
            readFields(json, times, position);
            return position;
        };
    }

    /** Serves GeoJSON too: its properties repeat the point, so the geometry need not be parsed. */
    private static void readFields(JsonParser json, TimeText times, Position position) throws IOException {
        for (String field = json.nextFieldName(); field != null; field = json.nextFieldName()) {
            json.nextToken();
            switch (field) {
                case "id" -> position.id = json.getText();
                case "time" -> position.epochSecond = times.parse(json.getText().getBytes(StandardCharsets.UTF_8), 0);
                case "x" -> position.x = json.getDoubleValue();
                case "y" -> position.y = json.getDoubleValue();
                case "speed" -> position.speed = json.getDoubleValue();
                case "heading" -> position.heading = json.getIntValue();
                case "properties" -> readFields(json, times, position);
                default -> json.skipChildren();
            }
        }
    }
}
