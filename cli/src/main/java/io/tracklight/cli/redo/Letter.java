package io.tracklight.cli.redo;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.tracklight.data.Hash;
import io.tracklight.data.Source;
import java.io.IOException;
import java.util.HexFormat;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What it takes to read a rejected record again.
 *
 * @param text as it came in
 */
record Letter(String node, Source source, long place, int part, byte[] text) {
    private static final Pattern EVENT_ID = Pattern.compile("([0-9a-f]{16})-(-?\\d{1,18})-[0-9a-f]{16}");
    private static final Pattern PLACE = Pattern.compile("(.*) -?\\d+(?:, record (\\d{1,9}))?", Pattern.DOTALL);

    /** Empty if the line is no dead letter. */
    static Optional<Letter> parse(String line, ObjectMapper json) throws IOException {
        JsonNode letter;
        try {
            letter = json.readTree(line);
        } catch (JsonProcessingException e) {
            return Optional.empty();
        }
        Matcher eventId = EVENT_ID.matcher(letter.path("eventId").asText());
        Matcher place = PLACE.matcher(letter.path("place").asText());
        if (!eventId.matches() || !place.matches() || !letter.path("text").isTextual()) {
            return Optional.empty();
        }
        Source source = new Source(
                HexFormat.fromHexDigitsToLong(eventId.group(1)),
                place.group(1),
                letter.path("header").asText());
        return Optional.of(new Letter(
                letter.path("node").asText(),
                source,
                Long.parseLong(eventId.group(2)),
                place.group(2) == null ? 0 : Integer.parseInt(place.group(2)) - 1,
                letter.path("base64").isTextual()
                        ? letter.get("base64").binaryValue()
                        : letter.get("text").asText().getBytes(UTF_8)));
    }

    /** The same for all letters of one input record: replays and nodes that make several records of it repeat them. */
    long origin() {
        long where = Hash.combine(Hash.combine(source.identity(), place), part);
        return Hash.combine(where, Hash.of(text, 0, text.length));
    }
}
