package io.tracklight.studio.runs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.tracklight.runtime.report.RunReport;
import java.util.List;
import org.junit.jupiter.api.Test;

class WorkersTest {
    private final Workers workers = new Workers();

    private void hear(String worker, long time, long read, boolean last) {
        RunReport.Node node = new RunReport.Node("Buses", "SocketReceiver", "receiver", List.of(), read, read, 0, 0);
        workers.hear(new RunReport("fleet", worker, true, last, time, "", List.of(node), List.of(), List.of()), time);
    }

    @Test
    void addsUpTheCountsAndRatesOfAllWorkers() {
        hear("a", 0, 100, false);
        hear("b", 500, 0, false);
        hear("a", 1000, 300, false);
        hear("b", 2500, 100, false);
        assertThat(workers.nodes(2500))
                .extracting(Workers.Node::in, Workers.Node::inRate)
                .containsExactly(tuple(400L, 250.0));
    }

    @Test
    void aWorkerThatDiesFallsSilentAndGivesWayToItsSuccessor() {
        hear("a", 0, 0, false);
        hear("a", 1000, 50, false);
        assertThat(workers.state(60_000)).isEqualTo(State.SILENT);
        assertThat(workers.nodes(60_000).get(0).inRate()).isZero();
        hear("b", 61_000, 7, false);
        assertThat(workers.state(61_000)).isEqualTo(State.RUNNING);
        hear("b", 62_000, 9, true);
        assertThat(workers.state(62_000)).isEqualTo(State.STOPPED);
        assertThat(workers.nodes(62_000).get(0).in()).isEqualTo(9);
    }
}
