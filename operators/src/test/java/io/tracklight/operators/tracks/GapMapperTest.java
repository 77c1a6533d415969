package io.tracklight.operators.tracks;

import static io.tracklight.operators.tracks.Fixes.TIMED;
import static io.tracklight.operators.tracks.Fixes.at;
import static io.tracklight.operators.tracks.Fixes.column;
import static io.tracklight.operators.tracks.Fixes.fix;
import static io.tracklight.operators.tracks.Fixes.micros;
import static io.tracklight.testkit.Batches.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.tracklight.data.Field;
import io.tracklight.data.FieldType;
import io.tracklight.data.Schema;
import io.tracklight.node.OperatorPlan;
import io.tracklight.testkit.Batches;
import io.tracklight.testkit.OperatorHarness;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class GapMapperTest {
    private static final String TEN_MINUTES = "{'gapAfter':'10m'}";

    private static OperatorHarness gaps(String keys) {
        return Fixes.run(new GapMapper(), keys);
    }

    @Test
    void silenceGivesOneGapAtTheLastPositionAndOneReturn() {
        OperatorHarness node = gaps(TEN_MINUTES).process(fix("a", 1, 2, 0)).advance(micros(600));
        assertThat(node.rows()).isEmpty();

        node.advance(micros(601)).advance(micros(3000)).process(fix("a", 3, 4, 3600), fix("a", 3, 4, 3610));

        assertThat(node.rows())
                .containsExactly(
                        row("a", 1.0, 2.0, at(600), "GAP", 600.0), row("a", 3.0, 4.0, at(3600), "RETURN", 3600.0));
    }

    @Test
    void agreesWithAPlainReferenceHoweverRecordsAreDelayedAndBatched() {
        SplittableRandom random = new SplittableRandom(1);
        List<List<@Nullable Object>> rows = new ArrayList<>();
        List<String> expected = new ArrayList<>();
        Map<String, Integer> last = new HashMap<>();
        for (int second = 0; second <= 600; second++) {
            String id = "v" + random.nextInt(12);
            Integer before = last.put(id, second);
            if (before != null && second - before > 15) {
                expected.addAll(List.of(id + " GAP " + (before + 15), id + " RETURN " + second));
            }
            rows.add(fix(id, 1, 1, second));
        }
        last.forEach(
                (id, second) -> expected.addAll(600 - second > 15 ? List.of(id + " GAP " + (second + 15)) : List.of()));
        Schema sorted = Fixes.allowing(Duration.ofSeconds(20));
        for (Schema input : List.of(TIMED, sorted)) {
            Set<Set<String>> eventIds = new HashSet<>();
            for (int largest : new int[] {1, 30, 1000}) {
                OperatorHarness node = Fixes.run(new GapMapper(), "{'gapAfter':'15s'}", input);
                Fixes.feed(node, input, input.equals(TIMED) ? rows : Fixes.delayed(rows, 20, 1), largest, 1);
                assertThat(node.rows())
                        .map(row -> row.get(0) + " " + row.get(4) + " " + Fixes.second(row))
                        .containsExactlyInAnyOrderElementsOf(expected);
                eventIds.add(Set.copyOf(node.output().eventIds()));
            }
            assertThat(eventIds).singleElement().matches(ids -> ids.size() == expected.size());
        }
    }

    @Test
    void tracksOneAfterAnotherInAFileGetTheirOwnGapsAlone() {
        List<List<@Nullable Object>> rows = List.of(
                fix("a", 1, 1, 5000),
                fix("b", 1, 1, 0),
                fix("b", 1, 1, 60),
                fix("b", 1, 1, 1000),
                fix("b", 1, 1, 1060));
        assertThat(Fixes.feed(gaps(TEN_MINUTES), TIMED, rows, 1, 1).rows())
                .containsExactly(
                        row("b", 1.0, 1.0, at(660), "GAP", 600.0), row("b", 1.0, 1.0, at(1000), "RETURN", 940.0));
    }

    @Test
    void aGapIsNotTooFarAheadForTheNextNode() {
        Instant now = Batches.INTAKE;
        OperatorPlan plan =
                Fixes.plan(new GapMapper(), "{'gapAfter':'1h'}", TIMED).plan();
        OperatorHarness node = new OperatorHarness(plan, TIMED)
                .process(row("a", 1.0, 1.0, now))
                .advance(Long.MAX_VALUE);
        OperatorHarness next = Fixes.run(new SpeedMapper(), "{}", plan.output())
                .process(node.output().batches().get(0));
        assertThat(column(next, 3)).containsExactly(now.plusSeconds(3600));
    }

    @Test
    void aForgottenObjectLeavesNoStateAndGetsNoReturn() {
        OperatorHarness node = gaps("{'gapAfter':'1m','forgetAfter':'1h'}")
                .process(fix("a", 1, 1, 0))
                .advance(micros(4000));
        assertThat(node.state().entries()).isEmpty();
        assertThat(column(node.process(fix("a", 1, 1, 4001)), 4)).containsExactly("GAP");
    }

    @Test
    void aLateRecordOrOneWithNoTimeEndsNoGap() {
        OperatorHarness node = gaps(TEN_MINUTES)
                .process(fix("a", 1, 1, 10))
                .advance(micros(700))
                .process(fix("a", 1, 1, 5), row("a", 1.0, 1.0, null));
        assertThat(column(node, 4)).containsExactly("GAP");
        assertThat(node.output().reasons()).containsExactly("late: older than the object's latest position", "no time");
    }

    @Test
    void theLastRecordFollowsAChangeOfFields() {
        Schema changed = TIMED.project(new int[] {3, 0}).append(List.of(new Field("note", FieldType.TEXT)));
        OperatorHarness node = gaps(TEN_MINUTES)
                .process(fix("a", 1, 1, 0))
                .restartAs(Fixes.plan(new GapMapper(), TEN_MINUTES, changed).plan())
                .advance(micros(700));
        assertThat(node.rows()).containsExactly(row(at(600), "a", null, "GAP", 600.0));
    }

    @Test
    void aSilentObjectDoesNotKeepItsWholeBatchInMemory() {
        LastRecords last = new LastRecords(TIMED);
        String megabyte = "x".repeat(1 << 19);
        for (int slot = 0; slot < 40; slot++) {
            last.keep(slot, Batches.of(TIMED, fix(megabyte, 1, 1, 0), fix("v" + slot, 1, 1, 0)), 1);
        }
        assertThat(last.batch(3).weight()).isLessThan(10_000);
        assertThat(last.batch(3).column(0).get(last.row(3))).isEqualTo("v3");
    }
}
