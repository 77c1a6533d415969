package io.tracklight.studio.live;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * One state of one object. Nothing changes it.
 *
 * @param keyed false where the feature came with no ID, and was given one
 * @param time the event time, else that of its arrival, in epoch milliseconds
 * @param text the GeoJSON as it was broadcast
 * @param propertiesFrom where the object of its properties starts in the text
 * @param given its place in the layer's CRS
 * @param place its place in WGS 84; null if it has none there
 */
public record Feature(
        String id,
        boolean keyed,
        long time,
        byte[] text,
        int propertiesFrom,
        int propertiesTo,
        @Nullable Place given,
        @Nullable Place place) {
    /** The objects and table entries that a layer keeps for each feature. */
    private static final int OVERHEAD_BYTES = 320;

    /** As a feature's text. SuperMap's client takes any message with a certain word for an acknowledgement, so that is escaped. */
    public static byte[] encode(String json) {
        return json.replace("filterParam", "filter\\u0050aram").getBytes(UTF_8);
    }

    /** About how much memory it takes in a layer. */
    @SuppressWarnings("ReferenceEquality")
    long weight() {
        return OVERHEAD_BYTES
                + text.length
                + 2L * id.length()
                + (given == null ? 0 : given.weight())
                + (place == null || place == given ? 0 : place.weight());
    }

    boolean isUnplaced() {
        return given != null && place == null;
    }

    /** Reads the properties, starting before their opening brace. */
    public JsonParser properties() throws IOException {
        return FeatureReader.JSON.createParser(text, propertiesFrom, propertiesTo - propertiesFrom);
    }

    /** As GeoJSON in WGS 84, but left open for more members. */
    public JsonText writeOpen(JsonText out) {
        out.raw("{\"type\":\"Feature\",\"id\":").value(id).raw(",\"properties\":");
        out.bytes().append(text, propertiesFrom, propertiesTo - propertiesFrom);
        Place.write(place, out.raw(",\"geometry\":"));
        return out;
    }

    /** As the pages get it. */
    public void write(JsonText out) {
        writeOpen(out).raw(",\"time\":").number(time).raw("}");
    }
}
