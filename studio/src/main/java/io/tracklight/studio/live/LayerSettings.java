package io.tracklight.studio.live;

import com.fasterxml.jackson.databind.JsonNode;
import io.tracklight.operators.crs.CrsException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What can be set for a layer. Null leaves a setting to the next source: the user's come first, then the sender's. */
public record LayerSettings(
        @Nullable String idProperty,
        @Nullable Integer epsg,
        @Nullable Integer timeoutSeconds) {
    static final LayerSettings NONE = new LayerSettings(null, null, null);
    static final LayerSettings USUAL = new LayerSettings("id", Projection.WGS84, 600);

    private static final int LONGEST_TIMEOUT = 366 * 86_400;

    /**
     * Checks the settings.
     *
     * @throws IllegalArgumentException with a message for the user
     */
    public LayerSettings {
        if (idProperty != null && (idProperty.isEmpty() || idProperty.length() > FeatureReader.LONGEST_ID)) {
            throw new IllegalArgumentException("`idProperty` must be the name of a property");
        } else if (timeoutSeconds != null && (timeoutSeconds < 1 || timeoutSeconds > LONGEST_TIMEOUT)) {
            throw new IllegalArgumentException("`timeoutSeconds` must be from 1 to " + LONGEST_TIMEOUT);
        }
        try {
            Projection.between(epsg == null ? Projection.WGS84 : epsg, Projection.WGS84);
        } catch (CrsException e) {
            throw new IllegalArgumentException("`epsg` cannot be used: " + e.getMessage(), e);
        }
    }

    /** These settings, with each that the JSON object has in its place. */
    LayerSettings with(JsonNode json) {
        JsonNode id = json.path("idProperty");
        if (!id.isMissingNode() && !id.isNull() && !id.isTextual()) {
            throw new IllegalArgumentException("`idProperty` must be text");
        }
        return new LayerSettings(
                id.isMissingNode() ? idProperty : id.textValue(),
                whole(json, "epsg", epsg),
                whole(json, "timeoutSeconds", timeoutSeconds));
    }

    private static @Nullable Integer whole(JsonNode json, String key, @Nullable Integer present) {
        JsonNode value = json.path(key);
        if (value.isInt()) {
            return value.intValue();
        } else if (!value.isMissingNode() && !value.isNull()) {
            throw new IllegalArgumentException("`" + key + "` must be a whole number");
        }
        return value.isNull() ? null : present;
    }

    LayerSettings over(LayerSettings below) {
        return new LayerSettings(
                idProperty != null ? idProperty : below.idProperty,
                epsg != null ? epsg : below.epsg,
                timeoutSeconds != null ? timeoutSeconds : below.timeoutSeconds);
    }

    /** Only what differs, so that a form saved as it was shown pins nothing. */
    LayerSettings apartFrom(LayerSettings below) {
        return new LayerSettings(
                Objects.equals(idProperty, below.idProperty) ? null : idProperty,
                Objects.equals(epsg, below.epsg) ? null : epsg,
                Objects.equals(timeoutSeconds, below.timeoutSeconds) ? null : timeoutSeconds);
    }
}
