package io.tracklight.benchmarks.job;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.io.NumberOutput;
import com.fasterxml.jackson.core.io.SerializedString;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One Feature a record. Names and constant pieces are encoded once, and each coordinate is printed once. */
final class GeoJsonEventWriter implements EventWriter {
    private static final SerializedString HEAD =
            new SerializedString("{\"type\":\"Feature\",\"geometry\":{\"type\":\"Point\",\"coordinates\":");
    private static final SerializedString PROPERTIES = new SerializedString("},\"properties\":");
    private static final SerializedString ID = new SerializedString("id");
    private static final SerializedString TIME = new SerializedString("time");
    private static final SerializedString X = new SerializedString("x");
    private static final SerializedString Y = new SerializedString("y");
    private static final SerializedString SPEED = new SerializedString("speed");
    private static final SerializedString HEADING = new SerializedString("heading");
    private static final SerializedString NOTE = new SerializedString(DetailedPosition.NOTE);
    private static final SerializedString KMH = new SerializedString("kmh");
    private static final SerializedString WITHIN = new SerializedString("geoWithin");
    private static final SerializedString STATUS = new SerializedString("geoStatus");
    private static final SerializedString FENCE_ID = new SerializedString("geoFenceId");
    private static final SerializedString FENCE_NAME = new SerializedString("geoFenceName");

    private final LineBuffer out;
    private final JsonGenerator json;
    private final TimeText times = new TimeText();
    private final List<SerializedString> readingNames = new ArrayList<>();

    GeoJsonEventWriter(LineBuffer out) throws IOException {
        this.out = out;
        json = Json.FACTORY.createGenerator(out);
    }

    @Override
    public void write(Position position, @Nullable FenceEvent event) throws IOException {
        String x = NumberOutput.toString(position.x, true);
        String y = NumberOutput.toString(position.y, true);
        json.writeRaw(HEAD);
        json.writeStartArray();
        json.writeNumber(x);
        json.writeNumber(y);
        json.writeEndArray();
        json.writeRaw(PROPERTIES);
        json.writeStartObject();
        json.writeFieldName(ID);
        json.writeString(position.id);
        json.writeFieldName(TIME);
        json.writeRawUTF8String(times.format(position.epochSecond), 0, TimeText.LENGTH);
        json.writeFieldName(X);
        json.writeNumber(x);
        json.writeFieldName(Y);
        json.writeNumber(y);
        json.writeFieldName(SPEED);
        json.writeNumber(position.speed);
        json.writeFieldName(HEADING);
        json.writeNumber(position.heading);
        if (position instanceof DetailedPosition detailed) {
            writeDetails(detailed);
        }
        json.writeFieldName(KMH);
        json.writeNumber(position.kmh);
        if (event != null) {
            json.writeFieldName(WITHIN);
            json.writeBoolean(event.within);
            json.writeFieldName(STATUS);
            json.writeString(event.status);
            json.writeFieldName(FENCE_ID);
            json.writeString(event.fenceId);
            json.writeFieldName(FENCE_NAME);
            json.writeString(event.fenceName);
        }
        json.writeEndObject();
        json.flush();
        out.write('}');
        out.endLine();
    }

    private void writeDetails(DetailedPosition position) throws IOException {
        for (int i = 0; i < position.readings.length; i++) {
            if (i == readingNames.size()) {
                readingNames.add(new SerializedString(DetailedPosition.readingName(i)));
            }
            json.writeFieldName(readingNames.get(i));
            json.writeNumber(position.readings[i]);
        }
        json.writeFieldName(NOTE);
        json.writeString(position.note);
    }
}
