package io.tracklight.operators.windows;

import static io.tracklight.operators.windows.Rule.at;
import static io.tracklight.operators.windows.Rule.reading;
import static io.tracklight.testkit.Batches.row;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tracklight.node.OperatorPlan;
import io.tracklight.testkit.OperatorHarness;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WindowMapperTest {
    private static final long SECOND = 1_000_000;

    private static OperatorHarness windows(String keys) {
        return Rule.run(new WindowMapper(), keys);
    }

    @Test
    void aWindowHoldsItsStartAndClosesWhenTimeReachesItsEnd() {
        OperatorHarness node = windows("'size': '10s'")
                .process(reading("a", 0, 1), reading("a", 9, 1), reading("a", 10, 1))
                .advance(10 * SECOND - 1);
        assertThat(node.rows()).isEmpty();

        assertThat(node.advance(10 * SECOND).rows()).containsExactly(row("a", at(0), at(10), 2));
        assertThat(node.advance(20 * SECOND).state().entries()).isEmpty();
    }

    @Test
    void aRecordForAClosedWindowIsLateAndOneWithNoTimeIsRejected() {
        OperatorHarness node = windows("'size': '10s'")
                .advance(15 * SECOND)
                .process(reading("a", 9, 1), reading("a", 11, 1), row("a", 0, null, 1, 0))
                .finish();

        assertThat(node.rows()).containsExactly(row("a", at(10), at(20), 1));
        assertThat(node.output().reasons()).containsExactly("late", "no time");
    }

    @Test
    void aRecordBetweenTwoSessionsJoinsThem() {
        OperatorHarness node = windows("'gap': '10s'")
                .process(reading("a", 0, 1), reading("a", 15, 1), reading("a", 8, 1), reading("a", 25, 1))
                .finish();

        assertThat(node.rows()).containsExactly(row("a", at(0), at(15), 3), row("a", at(25), at(25), 1));
    }

    @Test
    void keysKeepTheirTypesAndNulls() {
        OperatorHarness node = windows("'size': '1d', 'offset': '16h', 'keyFieldNames': ['value', 'id', 'kind']")
                .process(row("1:é", -7, at(0), 0.5, 0), row(null, null, at(0), null, 0))
                .finish();

        assertThat(node.rows())
                .containsExactly(
                        row(0.5, "1:é", -7, at(-8 * 3600), at(16 * 3600), 1),
                        row(null, null, null, at(-8 * 3600), at(16 * 3600), 1));
    }

    @Test
    void figuresSurviveLargeValuesAndNulls() {
        OperatorHarness node = windows("""
                        'records': 3, 'startFieldName': '', 'endFieldName': '', 'aggregates': [
                          {'function': 'deviation', 'fieldName': 'value'}, {'function': 'sum', 'fieldName': 'whole'},
                          {'function': 'min', 'fieldName': 'value'}, {'function': 'max', 'fieldName': 'whole'}]""")
                .process(
                        row("large", 0, at(0), 1e12 + 1, Long.MAX_VALUE),
                        row("large", 0, at(0), 1e12 + 2, Long.MAX_VALUE),
                        row("large", 0, at(0), 1e12 + 3, -Long.MAX_VALUE + -1),
                        row("same", 0, at(0), -0.1, Long.MIN_VALUE),
                        row("same", 0, at(0), -0.1, Long.MIN_VALUE),
                        row("same", 0, at(0), -0.1, null),
                        row("none", 0, at(0), null, null))
                .finish();

        assertThat(node.rows())
                .containsExactly(
                        row("large", 1.0, Long.MAX_VALUE - 1, 1e12 + 1, Long.MAX_VALUE),
                        row("same", 0.0, null, -0.1, Long.MIN_VALUE),
                        row("none", null, null, null, null));
    }

    @Test
    void aWindowThatAOnceRunClosedEarlyComesAgainUnderAnotherEventId() {
        OperatorPlan plan = Rule.plan(new WindowMapper(), "'size': '1h', 'eventIdFieldName': 'event'", Rule.READINGS)
                .plan();
        OperatorHarness node = new OperatorHarness(plan, Rule.READINGS);

        node.process(reading("a", 1, 1)).finish().restartAs(plan);
        node.process(reading("a", 2, 1)).finish().restartAs(plan).finish();

        assertThat(Rule.column(node, 3)).containsExactly(1L, 1L);
        assertThat(Rule.column(node, 4)).doesNotHaveDuplicates();
    }

    @Test
    void openWindowsDoNotSurviveAnotherSize() {
        OperatorHarness node = windows("'size': '10s'").process(reading("a", 1, 1));
        OperatorPlan changed =
                Rule.plan(new WindowMapper(), "'size': '20s'", Rule.READINGS).plan();

        assertThat(node.state().describe(requireNonNull(changed.state())))
                .containsExactly("the next window closes at 1970-01-01T00:00:10Z");
        assertThatThrownBy(() -> node.restartAs(changed)).hasMessageContaining("--once");
        assertThat(node.finish().restartAs(changed).rows()).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            'size': '1s', 'gap': '1s'                                           | exactly one of
            'size': 0                                                           | must be from 1 ms
            'gap': '1s', 'slide': '1s'                                          | goes only with `size`
            'size': '1s', 'slide': '2s'                                         | is more than `size`
            'size': '1d', 'slide': 5                                            | more than 100000 windows
            'size': '1s', 'keyFieldNames': ['di']                               | unknown field
            'size': '1s', 'aggregates': [{'function': 'sum'}]                   | needs a `fieldName`
            'size': '1s', 'aggregates': [{'function': 'sum', 'fieldName': 'id'}] | needs a number
            'size': '1s', 'aggregates': [{'function': 'count', 'name': 'id'}]   | already a field
            """)
    void mistakesAreCompileErrors(String keys, String words) {
        assertThat(Rule.plan(new WindowMapper(), keys, Rule.READINGS).error().message())
                .contains(words);
    }
}
