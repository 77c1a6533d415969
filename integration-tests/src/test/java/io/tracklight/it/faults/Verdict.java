package io.tracklight.it.faults;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * How a run's output differs from the fault-free run's. Lines are GeoJSON features with an {@code id} and an {@code
 * event} ID.
 *
 * @param invented records that the fault-free run lacks, or has with other content
 * @param disordered objects whose first deliveries come in another order
 * @param repeated second and later deliveries, which the promise allows
 */
public record Verdict(int lost, int invented, int torn, int disordered, int repeated) {
    private static final ObjectMapper JSON = new ObjectMapper().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

    private static final class Output {
        /** A line holds its event ID, so equal lines are one event. */
        final Set<String> lines = new HashSet<>();

        final Map<String, List<String>> byObject = new HashMap<>();
        final Set<String> eventIds = new HashSet<>();
        int torn;
        int repeated;

        Output(List<String> written) {
            for (String line : written) {
                if (lines.contains(line)) {
                    repeated++;
                    continue;
                }
                JsonNode properties = parse(line).path("properties");
                if (properties.has("event")) {
                    lines.add(line);
                    eventIds.add(properties.get("event").asText());
                    byObject.computeIfAbsent(properties.get("id").asText(), id -> new ArrayList<>())
                            .add(line);
                } else {
                    torn++;
                }
            }
        }

        private static JsonNode parse(String line) {
            try {
                return JSON.readTree(line);
            } catch (JsonProcessingException e) {
                return JSON.missingNode();
            }
        }
    }

    public static Verdict of(List<String> faultFree, List<String> written) {
        Output expected = new Output(faultFree);
        assertThat(expected.eventIds)
                .as("the fault-free run's event IDs")
                .isNotEmpty()
                .hasSize(faultFree.size());
        Output actual = new Output(written);
        int lost = (int) expected.lines.stream()
                .filter(line -> !actual.lines.contains(line))
                .count();
        int invented = (int) actual.lines.stream()
                .filter(line -> !expected.lines.contains(line))
                .count();
        int disordered = (int) expected.byObject.entrySet().stream()
                .filter(object -> !object.getValue().equals(actual.byObject.get(object.getKey())))
                .count();
        return new Verdict(lost, invented, actual.torn, disordered, actual.repeated);
    }

    public static Verdict of(Path faultFree, Path written) throws IOException {
        return of(Files.readAllLines(faultFree), Files.readAllLines(written));
    }

    public Verdict assertKept() {
        assertThat(this).isEqualTo(new Verdict(0, 0, 0, 0, repeated));
        return this;
    }
}
