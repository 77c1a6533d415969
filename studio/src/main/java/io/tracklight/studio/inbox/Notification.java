package io.tracklight.studio.inbox;

import com.fasterxml.jackson.databind.JsonNode;
import io.tracklight.operators.crs.Crs;
import io.tracklight.operators.crs.CrsException;
import io.tracklight.operators.crs.Ground;
import io.tracklight.studio.web.Refusal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the inbox keeps of a {@code NotificationSender}'s post.
 *
 * @param place WGS 84 longitude and latitude
 * @param record as JSON text
 */
record Notification(
        String title,
        String text,
        String node,
        @Nullable List<Double> place,
        @Nullable String record) {
    private static final int LONGEST_NAME = 500;
    private static final int LONGEST_TEXT = 10_000;

    /** Shortens a long text and leaves out a long record, since the person must be told all the same. */
    static Notification of(JsonNode post) {
        String record = post.path("record").isObject() ? post.get("record").toString() : null;
        return new Notification(
                name(post, "title"),
                shortened(post.path("text").asText(""), LONGEST_TEXT),
                shortened(post.path("node").asText(""), LONGEST_NAME),
                degrees(post.path("place")),
                record == null || record.length() > LONGEST_TEXT ? null : record);
    }

    static String name(JsonNode post, String member) {
        if (!post.path(member).isTextual() || post.get(member).asText().length() > LONGEST_NAME) {
            throw new Refusal(
                    400, "A notification needs `" + member + "`, as text of at most " + LONGEST_NAME + " characters.");
        }
        return post.get(member).asText();
    }

    private static String shortened(String text, int most) {
        return text.codePointCount(0, text.length()) <= most
                ? text
                : text.substring(0, text.offsetByCodePoints(0, most - 1)) + "…";
    }

    private static @Nullable List<Double> degrees(JsonNode place) {
        if (!place.path("x").isNumber() || !place.path("y").isNumber()) {
            return null;
        }
        try {
            double[] at = Ground.of(Crs.ofEpsg(place.path("epsg").asInt(4326)))
                    .toDegrees(place.get("x").asDouble(), place.get("y").asDouble());
            return Math.abs(at[0]) <= 360 && Math.abs(at[1]) <= 90 ? List.of(at[0], at[1]) : null;
        } catch (CrsException noWayToDegrees) {
            return null;
        }
    }
}
