package io.tracklight.benchmarks.report;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.tracklight.benchmarks.harness.BenchmarkFailure;
import io.tracklight.benchmarks.harness.Contender;
import io.tracklight.benchmarks.harness.Measure;
import io.tracklight.benchmarks.harness.Spread;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** The rounds of this sitting and of earlier ones, kept in a file of JSON lines. */
public final class Results {
    private static final ObjectMapper JSON = new ObjectMapper();

    private final Path file;
    private final List<Reading> readings = new ArrayList<>();

    public Results(Path file) throws IOException {
        this.file = file;
        for (String line : Files.exists(file) ? Files.readAllLines(file) : List.<String>of()) {
            if (JSON.readTree(line).path("version").asInt() != Reading.VERSION) {
                throw new BenchmarkFailure(file + " is from another version of the benchmark; remove it");
            }
            readings.add(JSON.readValue(line, Reading.class));
        }
    }

    public void add(Reading reading) throws IOException {
        Files.writeString(
                file, JSON.writeValueAsString(reading) + "\n", StandardOpenOption.CREATE, StandardOpenOption.APPEND);
        readings.add(reading);
    }

    /** Whether another tuning of the same program has been clearly better in every measure that has a target. */
    public boolean isOutclassed(String workload, Contender contender) {
        List<Measure> judged = Target.of(workload).stream()
                .filter(target -> target.peer().equals(contender.family))
                .map(Target::measure)
                .toList();
        return !judged.isEmpty()
                && family(contender.family).anyMatch(rival -> judged.stream()
                        .allMatch(measure -> ratios(workload, rival, contender, measure)
                                .filter(ratio -> ratio.least() > 1.1)
                                .isPresent()));
    }

    List<String> settings() {
        return readings.stream().map(Reading::setting).distinct().toList();
    }

    Optional<Spread> figure(String workload, Contender contender, Measure measure) {
        return spread(byRound(workload, contender, measure).values().stream().mapToDouble(value -> value));
    }

    long rounds(String workload, Contender contender) {
        return readings.stream()
                .filter(reading -> reading.workload().equals(workload) && reading.contender() == contender)
                .count();
    }

    /** The member of the family against which Tracklight does worst in that measure. */
    Optional<Contender> strongest(String workload, String family, Measure measure) {
        return family(family)
                .filter(peer -> advantage(workload, peer, measure).isPresent())
                .min(Comparator.comparingDouble(
                        peer -> advantage(workload, peer, measure).orElseThrow().median()));
    }

    /** Above 1 where Tracklight is better. */
    Optional<Spread> advantage(String workload, Contender peer, Measure measure) {
        return ratios(workload, Contender.TRACKLIGHT, peer, measure);
    }

    private Optional<Spread> ratios(String workload, Contender one, Contender other, Measure measure) {
        Map<String, Double> others = byRound(workload, other, measure);
        return spread(byRound(workload, one, measure).entrySet().stream()
                .flatMapToDouble(round -> Stream.ofNullable(others.get(round.getKey()))
                        .mapToDouble(theirs -> measure.cost(theirs) / measure.cost(round.getValue()))));
    }

    private Map<String, Double> byRound(String workload, Contender contender, Measure measure) {
        Map<String, Double> values = new HashMap<>();
        for (Reading reading : readings) {
            Double value = reading.figures().get(measure);
            if (value != null && reading.workload().equals(workload) && reading.contender() == contender) {
                values.put(reading.round(), value);
            }
        }
        return values;
    }

    private static Stream<Contender> family(String family) {
        return Arrays.stream(Contender.values()).filter(contender -> contender.family.equals(family));
    }

    private static Optional<Spread> spread(DoubleStream values) {
        double[] all = values.toArray();
        return all.length == 0 ? Optional.empty() : Optional.of(Spread.of(Arrays.stream(all)));
    }
}
