package io.tracklight.operators.tracks;

import static io.tracklight.operators.tracks.Fixes.TIMED;
import static io.tracklight.operators.tracks.Fixes.at;
import static io.tracklight.operators.tracks.Fixes.column;
import static io.tracklight.operators.tracks.Fixes.fix;
import static io.tracklight.testkit.Batches.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.tracklight.testkit.OperatorHarness;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class TrackCleanFilterTest {
    private static OperatorHarness clean(String keys) {
        return Fixes.run(new TrackCleanFilter(), "{" + keys + "}");
    }

    private static List<@Nullable Object> along(double x, long second) {
        return fix("a", x, 50.5, second);
    }

    @Test
    void noFixIsDroppedAndOutOfRangeIsRejected() {
        OperatorHarness node = clean("")
                .processEach(
                        fix("a", 0, 0, 0),
                        along(10.5, 1),
                        fix("a", 181, 91, 2),
                        row("a", null, null, at(3)),
                        along(10.5, 4));
        assertThat(column(node, 3)).containsExactly(at(1), at(4));
        assertThat(node.output().reasons()).containsExactly("longitude out of range");
    }

    @Test
    void theModelNamesItsOwnNoFixPositions() {
        OperatorHarness node = clean("'noFix':[[181,91]]").process(fix("a", 181, 91, 0), fix("a", 0, 0, 1));
        assertThat(column(node, 3)).containsExactly(at(1));
        assertThat(node.output().rejected()).isEmpty();
    }

    @Test
    void speedIsMeasuredFromTheLastAcceptedFix() {
        OperatorHarness node = clean("'maxSpeed':300").processEach(along(10.5, 0), along(15, 60), along(10.5, 120));
        assertThat(column(node, 3)).containsExactly(at(0), at(120));
    }

    @Test
    void theLimitIsInItsUnit() {
        // 0.01° is 709 m here.
        OperatorHarness node =
                clean("'maxSpeed':10,'unit':'m/s'").process(along(10, 0), along(10.01, 70), along(10.01, 71));
        assertThat(column(node, 3)).containsExactly(at(0), at(71));
    }

    @Test
    void recoversWhenTheFirstFixWasTheBadOne() {
        OperatorHarness node = clean("")
                .processEach(along(60, 0), along(10.5, 10), along(10.501, 20), along(10.502, 30), along(10.503, 40));
        assertThat(column(node, 1)).containsExactly(60.0, 10.502, 10.503);
    }

    @Test
    void jumpsThatDisagreeRepeatOrAreInterruptedNeverTakeOver() {
        OperatorHarness node = clean("")
                .processEach(along(10, 0), along(20, 1), along(30, 2), along(40, 3), along(40, 3), along(40, 3))
                .processEach(along(40, 4), along(10, 5), along(40, 6));
        assertThat(column(node, 3)).containsExactly(at(0), at(5));
    }

    @Test
    void aParkedObjectIsNoRepeatUnlessTheModelSaysSo() {
        List<?>[] rows = {along(10, 0), along(10, 0), along(10.0001, 0), along(10.0001, 5)};
        assertThat(clean("").processEach(rows).rows()).hasSize(3);
        assertThat(clean("'repeats':'samePosition'").processEach(rows).rows()).hasSize(2);
        assertThat(clean("'repeats':'keep'").processEach(rows).rows()).hasSize(4);
    }

    @Test
    void withoutEventTimeNothingIsAJumpByDefault() {
        OperatorHarness node = Fixes.run(new TrackCleanFilter(), "{}", TIMED.project(new int[] {0, 1, 2}))
                .process(row("a", 10.0, 50.0), row("a", 0.0, 0.0), row("a", 20.0, 50.0));
        assertThat(column(node, 1)).containsExactly(10.0, 20.0);
    }
}
