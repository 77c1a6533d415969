package io.tracklight.grouping;

import static org.assertj.core.api.Assertions.assertThat;

import io.tracklight.data.Batch;
import io.tracklight.data.Field;
import io.tracklight.data.FieldType;
import io.tracklight.data.Hash;
import io.tracklight.data.Role;
import io.tracklight.data.Schema;
import io.tracklight.node.OperatorPlan;
import io.tracklight.node.Routing;
import io.tracklight.node.Spec;
import io.tracklight.plan.Plan;
import io.tracklight.plan.PlannedNode;
import io.tracklight.testkit.Batches;
import io.tracklight.testkit.Plans;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.storm.utils.TupleUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OutboxTest {
    private static final Schema SCHEMA = Schema.of(new Field("id", FieldType.INT64), new Field("line", FieldType.INT64))
            .withRole(Role.ID, 0);
    private static final Batch BATCH = Batches.of(
            SCHEMA,
            1,
            Batches.INTAKE,
            IntStream.range(0, 1000).mapToObj(i -> Batches.row(i % 100, i)).toList());

    private static PlannedNode node(String name, List<String> inputs, Routing routing) {
        OperatorPlan plan = new OperatorPlan(SCHEMA, routing, null, task -> (batch, out) -> {});
        return new PlannedNode.Operating(name, new Spec("Node", "map", "", "", List.of()), 1, inputs, plan);
    }

    /** The rows that each task gets, when Storm's fields grouping picks the task. */
    private static Map<Integer, List<List<Object>>> route(Routing routing, int tasks) {
        PlannedNode from = node("from", List.of(), Routing.BY_ID);
        Plan plan = Plans.of(from, node("to", List.of("from"), routing));
        Map<Integer, List<List<Object>>> rows = new TreeMap<>();
        new Outbox(plan, from, name -> tasks).send(BATCH, (stream, values) -> rows.computeIfAbsent(
                        TupleUtils.chooseTaskIndex(values.subList(0, 1), tasks), task -> new ArrayList<>())
                .addAll(Batches.rows(SCHEMA, ((Message) values.get(1)).batch())));
        return rows;
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 4, 7})
    void eachKeyReachesTheTaskThatOwnsItsStateInOrder(int tasks) {
        Map<Integer, List<List<Object>>> routed = route(Routing.BY_ID, tasks);

        assertThat(routed).hasSize(tasks);
        assertThat(routed.values().stream().mapToInt(List::size).sum()).isEqualTo(BATCH.size());
        routed.forEach((task, rows) -> {
            assertThat(rows).allMatch(row -> KeyGroups.task(Hash.of(row.get(0).toString()), tasks) == task);
            assertThat(rows.stream().map(row -> (Long) row.get(1)).toList()).isSorted();
        });
    }

    @Test
    void aNodeCanChooseAnotherKeyAndSendARecordToSeveral() {
        int[] twice = IntStream.range(0, 2000).map(i -> i / 2).toArray();
        Routing spread = new Routing(List.of(1), batch -> batch.select(twice, twice.length), Set.of());

        route(spread, 3).forEach((task, rows) -> {
            assertThat(rows).allMatch(row -> KeyGroups.task(Hash.of(row.get(1).toString()), 3) == task);
            assertThat(rows).hasSize(2 * new HashSet<>(rows).size());
        });
    }

    @Test
    void aBroadcastReachesEveryTask() {
        Routing broadcast = new Routing(List.of(), UnaryOperator.identity(), Set.of("from"));

        assertThat(route(broadcast, 3).values()).hasSize(3).allMatch(rows -> rows.size() == BATCH.size());
    }

    @Test
    void aTaskFindsItsKeysAmongThePartsThatOverlapIt() {
        for (int key = 0; key < 500; key++) {
            long hash = Hash.of("bus-" + key);
            assertThat(KeyGroups.overlap(KeyGroups.task(hash, 3), 3, KeyGroups.task(hash, 8), 8))
                    .isTrue();
        }
        assertThat(KeyGroups.overlap(0, 4, 3, 4)).isFalse();
    }
}
