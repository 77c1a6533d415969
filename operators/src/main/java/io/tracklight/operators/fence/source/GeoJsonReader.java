package io.tracklight.operators.fence.source;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.io.JsonEOFException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import io.tracklight.geo.GeoJsonGeometry;
import io.tracklight.operators.crs.Crs;
import java.io.IOException;
import java.io.StringWriter;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Geometry;

/** Reads a FeatureCollection, features one after another or in an array, or a bare geometry, without building a tree. */
final class GeoJsonReader {
    private static final JsonFactory JSON = JsonFactory.builder()
            .enable(StreamReadFeature.USE_FAST_DOUBLE_PARSER)
            .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS, JsonReadFeature.ALLOW_TRAILING_COMMA)
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .build();

    private final JsonParser json;
    private final Layer layer;
    private int features;
    private int bareGeometries;

    private GeoJsonReader(JsonParser json, Layer layer) {
        this.json = json;
        this.layer = layer;
    }

    static Layer read(FenceFile file) throws IOException {
        Layer layer = file.newLayer(file.onlyDataset());
        try (JsonParser json = JSON.createParser(file.openText())) {
            GeoJsonReader reader = new GeoJsonReader(json, layer);
            if (json.nextToken() == null) {
                throw FenceFileException.damaged("it is empty");
            }
            do {
                reader.value();
            } while (json.nextToken() != null);
            if (reader.bareGeometries > 1 || (reader.bareGeometries == 1 && reader.features > 0)) {
                throw new FenceFileException("it has geometries outside features", "put each geometry in a Feature");
            } else if (reader.bareGeometries == 1) {
                readBareGeometry(file, layer);
            }
        } catch (JsonProcessingException e) {
            JsonLocation at = e.getLocation();
            throw new FenceFileException(
                    (e instanceof JsonEOFException ? "it ends too soon" : e.getOriginalMessage())
                            + (at == null ? "" : " (line " + at.getLineNr() + ", column " + at.getColumnNr() + ")"),
                    "the file must be GeoJSON; mend it there, or export it again");
        }
        if (layer.crs() == null && layer.unknownCrs() == null) {
            layer.declare(Crs.WGS84);
        }
        return layer;
    }

    /** A second pass, as only the members of an object tell that it is a geometry. */
    private static void readBareGeometry(FenceFile file, Layer layer) throws IOException {
        try (JsonParser json = JSON.createParser(file.openText())) {
            json.nextToken();
            layer.add(1, GeoJsonGeometry.read(json), null);
        }
    }

    private void value() throws IOException {
        if (json.currentToken() == JsonToken.START_ARRAY) {
            while (json.nextToken() != JsonToken.END_ARRAY) {
                object();
            }
        } else {
            object();
        }
    }

    private void object() throws IOException {
        if (json.currentToken() != JsonToken.START_OBJECT) {
            throw new JsonParseException(json, "a feature must be an object");
        }
        boolean isFeature = false;
        boolean isOther = false;
        Geometry geometry = null;
        Object id = null;
        for (String member = json.nextFieldName(); member != null; member = json.nextFieldName()) {
            json.nextToken();
            switch (member) {
                case "type" -> isFeature |= json.getText().equals("Feature");
                case "id" -> id = scalar();
                case "properties" -> properties();
                case "crs" -> crs();
                case "geometry" -> {
                    isFeature = true;
                    geometry = GeoJsonGeometry.read(json);
                }
                case "features" -> {
                    isOther = true;
                    // Drops any properties of the collection itself.
                    layer.add(features, null, null);
                    value();
                }
                case "coordinates", "geometries" -> {
                    isOther = true;
                    bareGeometries += isFeature ? 0 : 1;
                }
                default -> {}
            }
            json.skipChildren();
        }
        if (isFeature) {
            layer.add(++features, geometry, id);
        } else if (!isOther) {
            throw new JsonParseException(json, "an object is no FeatureCollection, Feature or geometry");
        }
    }

    private void properties() throws IOException {
        if (json.currentToken() == JsonToken.START_OBJECT) {
            for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
                json.nextToken();
                int column = layer.attribute(name);
                if (column >= 0) {
                    layer.set(column, scalar());
                }
                json.skipChildren();
            }
        }
    }

    /** An array or object becomes its JSON text. */
    private @Nullable Object scalar() throws IOException {
        JsonToken token = json.currentToken();
        if (token.isNumeric()) {
            return json.isNaN() ? null : Layer.number(json.getDecimalValue());
        } else if (token.isBoolean()) {
            return json.getBooleanValue();
        } else if (token.isStructStart()) {
            StringWriter text = new StringWriter();
            try (var copy = JSON.createGenerator(text)) {
                copy.copyCurrentStructure(json);
            }
            return text.toString();
        }
        return json.getValueAsString();
    }

    /** The member that GeoJSON had before RFC 7946: a name, a URN, a link or a code. */
    private void crs() throws IOException {
        Object member = scalar();
        if (member == null) {
            return;
        }
        String text = member.toString();
        Matcher code = Pattern.compile("(?i)epsg(?:[:/]|[:/][\\d.]*[:/]|\".*\"code\":\"?)(\\d{4,6})(?![\\d.])")
                .matcher(text);
        if (code.find()) {
            layer.declare(Crs.ofEpsg(Integer.parseInt(code.group(1))));
        } else if (!text.contains("CRS84") && !text.contains("CRS:84")) {
            layer.declareUnknown("a `crs` member with no EPSG code");
        }
    }
}
