package io.tracklight.benchmarks.report;

import io.tracklight.benchmarks.harness.Contender;
import io.tracklight.benchmarks.harness.Measure;
import io.tracklight.benchmarks.harness.Spread;
import io.tracklight.benchmarks.workload.Workload;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The results as Markdown: each target with its outcome, and each workload's own figures. */
public record Report(Results results) {
    /** A shorter stretch is at the mercy of one collection. */
    private static final double TRUSTED_SECONDS = 2;

    public String targets() {
        StringBuilder text = new StringBuilder();
        results.settings().forEach(setting -> text.append(setting).append(".\n"));
        text.append('\n')
                .append(heading(List.of(
                        "workload",
                        "measure",
                        "Tracklight",
                        "peer",
                        "its figure",
                        "advantage",
                        "rounds",
                        "target",
                        "outcome")));
        for (Target target : Target.ALL) {
            List<String> cells = new ArrayList<>(List.of("`" + target.workload() + "`", target.measure().heading));
            Optional<Outcome> outcome = Outcome.of(target, results);
            cells.addAll(outcome.map(this::figures).orElse(List.of("", target.peer(), "", "", "0")));
            if (target.ratio() == Target.NONE) {
                cells.addAll(List.of("", ""));
            } else {
                cells.add(
                        BigDecimal.valueOf(target.ratio()).stripTrailingZeros().toPlainString() + "x");
                cells.add(outcome.map(its -> its.isMet() ? "met" : "**missed**").orElse("not run"));
            }
            if (outcome.isPresent() || target.ratio() != Target.NONE) {
                text.append(row(cells));
            }
        }
        return text.toString();
    }

    /** Empty for a workload with no rounds. */
    public String details(Workload workload) {
        String name = workload.name();
        List<Contender> ran = Contender.of(workload).stream()
                .filter(contender -> results.rounds(name, contender) > 0)
                .toList();
        if (ran.isEmpty()) {
            return "";
        }
        List<Measure> measures = Arrays.stream(Measure.values())
                .filter(measure -> results.figure(name, ran.get(0), measure).isPresent())
                .toList();
        List<String> headings = new ArrayList<>(List.of("`" + name + "`"));
        measures.forEach(measure -> headings.add(measure.heading));
        StringBuilder text = new StringBuilder(heading(headings));
        for (Contender contender : ran) {
            List<String> cells = new ArrayList<>(List.of(contender.label()));
            measures.forEach(measure -> cells.add(results.figure(name, contender, measure)
                    .map(figure -> figure.text(measure.format))
                    .orElse("")));
            text.append(row(cells));
        }
        List<String> brief = ran.stream()
                .filter(contender -> results.figure(name, contender, Measure.SECONDS)
                        .filter(seconds -> seconds.least() < TRUSTED_SECONDS)
                        .isPresent())
                .map(Contender::label)
                .toList();
        return text
                + (brief.isEmpty() ? "" : "\nToo short to trust (raise `--scale`): " + String.join(", ", brief) + ".\n")
                + "\n";
    }

    private List<String> figures(Outcome outcome) {
        Target target = outcome.target();
        return List.of(
                median(target, Contender.TRACKLIGHT),
                outcome.peer().label(),
                median(target, outcome.peer()),
                outcome.advantage().text(outcome.advantage().median() < 10 ? "%.2fx" : "%.1fx"),
                Long.toString(results.rounds(target.workload(), outcome.peer())));
    }

    private String median(Target target, Contender contender) {
        Spread figure =
                results.figure(target.workload(), contender, target.measure()).orElseThrow();
        return String.format(Locale.ROOT, target.measure().format, figure.median());
    }

    public static String heading(List<String> cells) {
        return row(cells) + row(Collections.nCopies(cells.size(), "---"));
    }

    public static String row(List<String> cells) {
        return "| " + String.join(" | ", cells) + " |\n";
    }
}
