package io.tracklight.cli.run;

import static org.assertj.core.api.Assertions.assertThat;

import io.tracklight.runtime.NodeCounts;
import java.util.Map;
import org.junit.jupiter.api.Test;

class CountsTableTest {
    private static final long SECOND = 1_000_000_000;

    private final CountsTable table = new CountsTable();

    @Test
    void showsCountsTheRateAndProgress() {
        table.lines(read(1_000, 0), 0);

        assertThat(table.lines(read(2_001_000, 0.5), 2 * SECOND))
                .containsExactly(
                        "node           in         out    rejected        in/s",
                        "Buses   2,001,000   2,000,997           3   1,000,000  [######------] 50%");
    }

    @Test
    void theRateFallsToZeroSoonAfterTheInputPauses() {
        table.lines(read(3, Double.NaN), 0);
        for (int second = 1; second < 5; second++) {
            table.lines(read(500, Double.NaN), second * SECOND);
        }

        assertThat(table.lines(read(500, Double.NaN), 5 * SECOND).get(1)).endsWith(" 3           0");
    }

    private static Map<String, NodeCounts> read(long records, double progress) {
        return Map.of("Buses", new NodeCounts(records, records - 3, 3, 0, Map.of(), progress));
    }
}
