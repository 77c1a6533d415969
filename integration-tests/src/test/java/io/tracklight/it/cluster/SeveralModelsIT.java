package io.tracklight.it.cluster;

import static io.tracklight.it.cluster.StormCluster.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.tracklight.testkit.storm.StormDaemons;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SeveralModelsIT extends OnCluster {
    private static final int RECORDS = 3000;

    /** Sends the records that pass a filter to the topic {@code odd}. */
    private void writeRule(String name, String filter) throws Exception {
        tracklight.write(name + ".streaming", """
                {"tracklight": {"workers": 2}, "stream": {"nodeDic": {
                  "Feed": {"className": "SingleTextFileReceiver", "filePath": "%s", "shared": true,
                    "reader": {"className": "CSVFormatter"}, "metadata": {"idFieldName": "id", "featureType": "TABULAR",
                      "fieldInfos": [{"name": "id", "source": "0", "nType": "TEXT"},
                        {"name": "speed", "source": "1", "nType": "INT32"}]}},
                  "%2$s": {"className": "FeatureFilter", "prevNodes": ["Feed"], "filter": "%3$s", "parallelism": 2},
                  "To": {"className": "MemorySender", "prevNodes": ["%2$s"], "topic": "odd"}}}}
                """.formatted(here("in.csv"), name, filter));
    }

    @Test
    void twoRulesShareASpoutAndFeedAThirdModelLocallyAndOnACluster() throws Exception {
        Files.write(
                here("in.csv"),
                IntStream.range(0, RECORDS)
                        .mapToObj(n -> "bus-" + n + "," + n % 100)
                        .toList());
        writeRule("slow", "[speed] < 10");
        writeRule("fast", "[speed] >= 80");
        tracklight.write("log.streaming", """
                {"stream": {"nodeDic": {
                  "From": {"className": "MemoryReceiver", "topic": "odd", "metadata": {"featureType": "TABULAR",
                    "fieldInfos": [{"name": "knots", "source": "speed", "nType": "INT32"},
                      {"name": "bus", "source": "id", "nType": "TEXT"},
                      {"name": "twice", "expression": "2 * [knots]", "nType": "INT64"}]}},
                  "Out": {"className": "FileSender", "prevNodes": ["From"], "filePath": "%s/${OUT}",
                    "formatter": {"className": "CSVFormatter"}}}}}
                """.formatted(tracklight.folder()));
        List<String> expected = IntStream.range(0, RECORDS)
                .filter(n -> n % 100 < 10 || n % 100 >= 80)
                .mapToObj(n -> n % 100 + ",bus-" + n + "," + 2 * (n % 100))
                .toList();

        tracklight
                .run("run", "slow.streaming", "fast.streaming", "log.streaming", "--once", "--set=OUT=local.csv")
                .exitsWith(0);
        assertThat(tracklight.linesOf("local.csv")).containsExactlyInAnyOrderElementsOf(expected);

        submit("slow.streaming", "fast.streaming", "log.streaming", "--name=rules", "--set=OUT=cluster.csv")
                .exitsWith(0);
        eventually().untilAsserted(() -> assertThat(tracklight.linesOf("cluster.csv"))
                .hasSameElementsAs(expected));
        assertThat(cluster.nimbus().getUserTopology(cluster.idOf("rules")).get_spouts())
                .hasSize(1);
        assertThat(cluster.slotsOf("rules", "fast")).containsExactlyInAnyOrderElementsOf(StormDaemons.SLOTS);
    }
}
