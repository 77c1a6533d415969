package io.tracklight.benchmarks.harness;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.IntStream;

/** One workload's rounds as two Markdown tables: the figures, and Tracklight's advantage over each family. */
final class Report {
    /** A shorter difference drowns in the noise of start-up. */
    private static final double TRUSTED_SECONDS = 2;

    private final Map<Contender, List<Round>> rounds = new EnumMap<>(Contender.class);

    void add(Contender contender, Round round) {
        rounds.computeIfAbsent(contender, unused -> new ArrayList<>()).add(round);
    }

    String markdown() {
        return figures() + ratios() + warnings();
    }

    private String figures() {
        StringBuilder table = new StringBuilder(row("contender", measure -> measure.heading) + " seconds measured |\n");
        table.append(row("---", measure -> "---:")).append(" ---: |\n");
        rounds.forEach((contender, its) -> table.append(
                        row(contender.label(), measure -> Spread.of(its.stream().mapToDouble(measure::of))
                                .text(measure.format)))
                .append(' ')
                .append(measuredSeconds(its).text("%.1f"))
                .append(" |\n"));
        return table.toString();
    }

    private String ratios() {
        if (!rounds.containsKey(Contender.TRACKLIGHT) || rounds.size() == 1) {
            return "";
        }
        StringBuilder table = new StringBuilder("\n" + row("Tracklight's advantage over", measure -> measure.heading));
        table.append('\n').append(row("---", measure -> "---:")).append('\n');
        rounds.keySet().stream()
                .filter(contender -> contender != Contender.TRACKLIGHT)
                .map(contender -> contender.family)
                .distinct()
                .forEach(family -> table.append(row(
                                family, measure -> advantage(family, measure).text("%.2fx")))
                        .append('\n'));
        return table.toString();
    }

    /** Round by round, against the member of the family whose median is best for this measure. */
    private Spread advantage(String family, Measure measure) {
        List<Round> ours = Objects.requireNonNull(rounds.get(Contender.TRACKLIGHT));
        List<Round> theirs = rounds.entrySet().stream()
                .filter(entry -> entry.getKey().family.equals(family))
                .map(Map.Entry::getValue)
                .min(Comparator.comparingDouble(its ->
                        Spread.of(its.stream().mapToDouble(measure::cost)).median()))
                .orElseThrow();
        return Spread.of(IntStream.range(0, ours.size())
                .mapToDouble(round -> measure.cost(theirs.get(round)) / measure.cost(ours.get(round))));
    }

    private String warnings() {
        List<String> brief = rounds.entrySet().stream()
                .filter(entry -> measuredSeconds(entry.getValue()).least() < TRUSTED_SECONDS)
                .map(entry -> entry.getKey().label())
                .toList();
        return brief.isEmpty() ? "" : "\nToo short to trust (raise `--scale`): " + String.join(", ", brief) + ".\n";
    }

    private static Spread measuredSeconds(List<Round> rounds) {
        return Spread.of(rounds.stream().mapToDouble(Round::extraSeconds));
    }

    private static String row(String first, Function<Measure, String> cell) {
        return "| " + first + " | "
                + String.join(" | ", Arrays.stream(Measure.values()).map(cell).toList()) + " |";
    }
}
