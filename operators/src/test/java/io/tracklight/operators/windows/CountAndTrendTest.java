package io.tracklight.operators.windows;

import static io.tracklight.operators.windows.Rule.reading;
import static org.assertj.core.api.Assertions.assertThat;

import io.tracklight.testkit.OperatorHarness;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CountAndTrendTest {
    private static OperatorHarness trend() {
        return Rule.run(new TrendMapper(), "'fieldName': 'value', 'percent': 10, 'within': '10s'");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            "'countFieldName': 'n'"           | [1, 1, 2, 1, 2]
            "'keyFieldNames': []"             | [1, 2, 3, 4, 5]
            "'keyFieldNames': ['value']"      | [1, 2, 1, 3, 4]
            "'keyFieldNames': ['id', 'value']" | [1, 1, 1, 1, 2]
            """)
    void countsByAnyKey(String keys, String counts) {
        OperatorHarness node = Rule.run(new CountMapper(), keys)
                .process(reading("a", 0, 1), reading("b", 0, 1), reading("a", 0, 2))
                .processEach(reading(null, 0, 1), reading(null, 0, 1));

        assertThat(Rule.column(node, 5)).hasToString(counts);
    }

    @Test
    void aChangeCountsOnlyWithinTheTime() {
        OperatorHarness node = trend().processEach(
                        reading("a", 0, 100),
                        reading("a", 10, 110),
                        reading("a", 11, 115),
                        reading("b", 11, 1),
                        reading("a", 12, null),
                        reading("a", 13, 92));

        assertThat(Rule.column(node, 5)).containsExactly("STEADY", "RISE", "STEADY", "STEADY", null, "FALL");
        assertThat(Rule.column(node, 6)).containsExactly(null, 10.0, null, null, null, -20.0);
    }

    @Test
    void theMoreRecentExtremeDecidesAndAnyChangeFromZeroCounts() {
        OperatorHarness node =
                trend().process(reading("a", 0, 0), reading("a", 1, 0), reading("a", 2, 200), reading("a", 3, 100));

        assertThat(Rule.column(node, 5)).containsExactly("STEADY", "STEADY", "RISE", "FALL");
    }

    @Test
    void lateRecordsAreRejectedAndSilentKeysForgotten() {
        OperatorHarness node = trend().process(reading("a", 5, 1), reading("a", 4, 9))
                .advance(26_000_000)
                .process(reading("a", 15, 9));

        assertThat(node.output().reasons()).containsExactly("late", "late");
        assertThat(node.state().entries()).isEmpty();
    }
}
