package io.tracklight.operators.fence.source;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.tracklight.geo.GeoJsonGeometry;
import io.tracklight.model.Key;
import io.tracklight.model.Settings;
import io.tracklight.model.Text;
import io.tracklight.model.ValueType;
import io.tracklight.node.Causes;
import io.tracklight.node.PlanContext;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.util.GeometryFixer;

/** Loads the fences that a node's keys name. */
public final class FenceLoader {
    private static final Key<Text> SERVER = Key.required("server", ValueType.PATH, "The fence file.");
    private static final Key<List<Settings>> INFO =
            Key.required("info", ValueType.listOf(ValueType.object(SERVER)), "The fence files.");
    private static final Key<String> TYPE = Key.required("type", ValueType.TEXT, "The kind of file.");

    public static final Key<Settings> CONNECTION =
            Key.required("connection", ValueType.object(TYPE, INFO), "Where the fences are.");
    public static final Key<Text> FENCE_ID =
            Key.optional("fenceID", ValueType.NAME, "The attribute that identifies a fence.");
    public static final Key<Text> FENCE_NAME =
            Key.optional("fenceName", ValueType.NAME, "The attribute that names a fence.");
    /** For the spec of a node that loads fences. */
    public static final List<Key<?>> KEYS = List.of(CONNECTION, FENCE_ID, FENCE_NAME);

    private FenceLoader() {}

    /** Problems are reported to the context, and an error ends the planning. */
    public static FenceSet load(Settings node, int streamEpsg, PlanContext context) {
        Settings connection = node.get(CONNECTION);
        if (streamEpsg != 4326 || !connection.get(TYPE).equals("geojson")) {
            throw context.refuse(connection.span(), "fences must be GeoJSON in EPSG:4326", "convert the file");
        }
        String idName = node.find(FENCE_ID).map(Text::value).orElse("SmID");
        String nameName = node.find(FENCE_NAME).map(Text::value).orElse("");
        Map<String, Fence> fences = new TreeMap<>();
        boolean numbered = false;
        for (Settings source : connection.get(INFO)) {
            try {
                int number = 0;
                for (JsonNode feature : new ObjectMapper()
                        .readTree(context.packedFile(source.get(SERVER)).toFile())
                        .path("features")) {
                    number++;
                    JsonParser json = feature.path("geometry").traverse();
                    json.nextToken();
                    Geometry shape = GeoJsonGeometry.read(json);
                    JsonNode properties = feature.path("properties");
                    String id = properties
                            .path(idName)
                            .asText(idName.equals("id") ? feature.path("id").asText(null) : null);
                    if (id == null && !idName.equals("SmID")) {
                        throw context.refuse(
                                node.span(FENCE_ID),
                                "feature " + number + " has no `" + idName + "`",
                                "name another attribute");
                    } else if (id == null) {
                        id = Integer.toString(number);
                        numbered = true;
                    }
                    if (shape != null) {
                        fences.merge(
                                id,
                                new Fence(
                                        id, properties.path(nameName).asText(null), GeometryFixer.fix(shape), Map.of()),
                                (a, b) -> new Fence(a.id(), a.name(), a.shape().union(b.shape()), a.attributes()));
                    }
                }
            } catch (IOException e) {
                throw context.refuse(source.span(SERVER), "cannot read the fences: " + Causes.of(e), "check the file");
            }
        }
        return new FenceSet(List.copyOf(fences.values()), numbered);
    }
}
