package io.tracklight.benchmarks.report;

import static io.tracklight.benchmarks.harness.Contender.FLINK_1;
import static io.tracklight.benchmarks.harness.Contender.FLINK_2;
import static io.tracklight.benchmarks.harness.Contender.TRACKLIGHT;
import static org.assertj.core.api.Assertions.assertThat;

import io.tracklight.benchmarks.harness.Contender;
import io.tracklight.benchmarks.harness.Measure;
import io.tracklight.benchmarks.workload.Workload;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Path;
import java.util.Map;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.xml.sax.InputSource;

class ReportTest {
    @TempDir
    Path folder;

    @Test
    void eachRatioIsAgainstFlinksBestForThatMeasure() throws IOException {
        addBothFlinks("main");
        assertThat(new Report(saved()).targets())
                .contains("| 4,000 | flink-2 | 1,000 | 4.00x (4.00x to 4.00x) | 1 | 4x | met |")
                .contains("| 0.50 | flink-1 | 1.50 | 3.00x (3.00x to 3.00x) | 1 | 4x | **missed** |")
                .contains("| `kafka` | CPU-s per million |  | flink |  |  | 0 | 2x | not run |");
    }

    @Test
    void ratiosAreTakenWithinARoundAndSittingsAddUp() throws IOException {
        add("chain", "first", TRACKLIGHT, 4000, 1);
        add("chain", "first", FLINK_2, 1000, 1);
        add("chain", "alone", TRACKLIGHT, 9000, 1);
        add("chain", "second", TRACKLIGHT, 1000, 1);
        add("chain", "second", FLINK_2, 500, 1);
        assertThat(new Report(saved()).targets()).contains("| 3.00x (2.00x to 4.00x) | 2 | 2x | met |");
    }

    @Test
    void aParallelismIsDroppedOnlyWhereItLosesInEveryMeasureWithATarget() throws IOException {
        addBothFlinks("main");
        addBothFlinks("chain");
        assertThat(saved().isOutclassed("chain", FLINK_1)).isTrue();
        assertThat(saved().isOutclassed("chain", FLINK_2)).isFalse();
        assertThat(saved().isOutclassed("main", FLINK_1)).isFalse();
        assertThat(saved().isOutclassed("csv-out", FLINK_1)).isFalse();
    }

    @Test
    void aBriefStretchIsFlagged() throws IOException {
        saved().add(new Reading(Reading.VERSION, "here", "main", "first", TRACKLIGHT, Map.of(Measure.SECONDS, 0.5)));
        assertThat(new Report(saved()).details(Workload.ALL.get(0)))
                .contains("Too short to trust (raise `--scale`): tracklight.");
    }

    @Test
    void theChartIsWellFormedAndHasALabelForEachMeasuredTarget() throws Exception {
        addBothFlinks("main");
        InputSource svg = new InputSource(new StringReader(Chart.svg(saved())));
        assertThat(DocumentBuilderFactory.newInstance()
                        .newDocumentBuilder()
                        .parse(svg)
                        .getDocumentElement()
                        .getTextContent())
                .contains("main: events/s, over flink", "4.0x", "3.0x")
                .doesNotContain("kafka");
    }

    @Test
    void everyWorkloadHasARowAndEveryRowAPeerThatRunsIt() {
        assertThat(Target.ALL.stream().map(Target::workload).distinct())
                .containsExactlyElementsOf(
                        Workload.ALL.stream().map(Workload::name).toList());
        for (Workload workload : Workload.ALL) {
            assertThat(Contender.of(workload).stream().map(contender -> contender.family))
                    .containsAll(Target.of(workload.name()).stream()
                            .map(Target::peer)
                            .toList());
        }
    }

    private void addBothFlinks(String workload) throws IOException {
        add(workload, "first", TRACKLIGHT, 4000, 0.5);
        add(workload, "first", FLINK_1, 600, 1.5);
        add(workload, "first", FLINK_2, 1000, 2);
    }

    private void add(String workload, String round, Contender contender, double rate, double cpu) throws IOException {
        Map<Measure, Double> figures = Map.of(Measure.THROUGHPUT, rate, Measure.CPU, cpu);
        saved().add(new Reading(Reading.VERSION, "here", workload, round, contender, figures));
    }

    private Results saved() throws IOException {
        return new Results(folder.resolve("results.jsonl"));
    }
}
