package io.tracklight.benchmarks.harness;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.tracklight.benchmarks.job.Format;
import java.io.BufferedReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVRecord;

/** A contender's records by object, in a form that ignores the order of JSON keys and the spelling of numbers. */
final class Output {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final Pattern NUMBER = Pattern.compile("-?\\d+(\\.\\d+)?([eE][-+]?\\d+)?");

    private final Map<String, List<String>> byObject = new TreeMap<>();
    private long records;

    static Output read(Format format, BufferedReader lines) throws IOException {
        Output output = new Output();
        if (format == Format.CSV) {
            for (CSVRecord row : CSVFormat.RFC4180.parse(lines)) {
                output.add(
                        row.get(0), row.stream().map(Output::canonical).toList().toString());
            }
        } else {
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                JsonNode feature = JSON.readTree(line);
                output.add(feature.at("/properties/id").asText(), canonical(feature));
            }
        }
        return output;
    }

    long records() {
        return records;
    }

    /** The first record that differs, of the first object that has one. */
    Optional<String> differenceFrom(Output other) {
        TreeSet<String> objects = new TreeSet<>(byObject.keySet());
        objects.addAll(other.byObject.keySet());
        for (String object : objects) {
            List<String> ours = byObject.getOrDefault(object, List.of());
            List<String> theirs = other.byObject.getOrDefault(object, List.of());
            for (int i = 0; i < Math.max(ours.size(), theirs.size()); i++) {
                String one = i < ours.size() ? ours.get(i) : "(none)";
                String another = i < theirs.size() ? theirs.get(i) : "(none)";
                if (!one.equals(another)) {
                    return Optional.of("record " + (i + 1) + " of " + object + ":\n  " + one + "\n  " + another);
                }
            }
        }
        return Optional.empty();
    }

    private void add(String object, String record) {
        byObject.computeIfAbsent(object, unused -> new ArrayList<>()).add(record);
        records++;
    }

    private static String canonical(String cell) {
        return NUMBER.matcher(cell).matches() ? Double.toString(Double.parseDouble(cell)) : cell;
    }

    private static String canonical(JsonNode node) {
        if (node.isObject()) {
            Map<String, String> members = new TreeMap<>();
            node.properties().forEach(member -> members.put(member.getKey(), canonical(member.getValue())));
            return members.toString();
        }
        if (node.isArray()) {
            return node.valueStream().map(Output::canonical).toList().toString();
        }
        if (node.isNumber()) {
            return Double.toString(node.doubleValue());
        }
        return node.isTextual() ? '"' + node.textValue() + '"' : node.asText();
    }
}
