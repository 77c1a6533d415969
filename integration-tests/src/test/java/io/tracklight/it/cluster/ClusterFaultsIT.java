package io.tracklight.it.cluster;

import static io.tracklight.it.cluster.StormCluster.eventually;

import io.tracklight.it.Machine;
import io.tracklight.it.faults.FaultPlan;
import io.tracklight.runtime.board.Board;
import io.tracklight.runtime.board.Orders;
import io.tracklight.state.StateFolder;
import io.tracklight.testkit.Prerequisite;
import io.tracklight.testkit.storm.StormDaemons;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.apache.storm.generated.RebalanceOptions;
import org.junit.jupiter.api.Test;

class ClusterFaultsIT extends OnCluster {
    private static final String NAME = "fleet";

    private enum Fault {
        KILLED_WORKER,
        KILLED_COORDINATOR,
        DROPPED_BATCHES,
        REBALANCE,
        BROKER_RESTART
    }

    private final SplittableRandom random = FaultPlan.random();
    private Board board;

    @Test
    void nothingIsLostOrInventedOnTwoWorkers() throws Exception {
        Prerequisite.require("ss", Machine.succeeds("ss", "--version"));
        List<Fault> faults = new ArrayList<>(IntStream.range(0, Math.max(Fault.values().length, FaultPlan.share(12)))
                .mapToObj(number -> Fault.values()[number % Fault.values().length])
                .toList());
        Collections.shuffle(faults, new Random(random.nextLong()));

        try (KafkaTraffic traffic = new KafkaTraffic(tracklight, random.nextLong())) {
            tracklight.environment().putAll(Map.of("TASKS", "2", "INTERVAL", "1000"));
            submit(KafkaTraffic.MODEL).exitsWith(0);
            board = new Board(StateFolder.open(here("state") + "/" + NAME), cluster.idOf(NAME), true, () -> {});
            awaitCheckpointAfter(0);
            for (Fault fault : faults) {
                // At any moment of the checkpoint period.
                Orders before = eventually()
                        .pollDelay(Duration.ofMillis(random.nextInt(1000)))
                        .until(board::orders, orders -> orders.attempt() != 0);
                long start = System.nanoTime();
                inject(fault, traffic, before);
                awaitCheckpointAfter(board.orders().requested());
                System.out.println(fault + ": checkpoints again after "
                        + Duration.ofNanos(System.nanoTime() - start).toSeconds() + " s");
            }
            System.out.println(faults.size() + " faults on a cluster: " + traffic.judge());
        }
    }

    private void inject(Fault fault, KafkaTraffic traffic, Orders before) throws Exception {
        switch (fault) {
            case KILLED_WORKER, KILLED_COORDINATOR -> {
                int coordinators = cluster.slotsOf(NAME, "Feed").get(0);
                int other = StormDaemons.SLOTS.get(1 - StormDaemons.SLOTS.indexOf(coordinators));
                eventually().ignoreExceptions().until(() -> cluster.workerIn(
                                fault == Fault.KILLED_WORKER ? other : coordinators)
                        .destroyForcibly());
                eventually().until(() -> hasRewound(before));
            }
            // Only a hole in a channel makes this topology rewind, so that proves the loss.
            case DROPPED_BATCHES ->
                eventually().pollInterval(Duration.ofSeconds(2)).until(() -> hasRewound(before) || resetConnections());
            case REBALANCE -> {
                int executors = 3 - cluster.slotsOf(NAME, "Fence").size();
                RebalanceOptions options = new RebalanceOptions();
                options.set_wait_secs(3 * random.nextInt(2));
                options.set_num_executors(Map.of("Fence", executors));
                cluster.nimbus().rebalance(NAME, options);
                eventually().until(() -> cluster.slotsOf(NAME, "Fence").size() == executors && hasRewound(before));
            }
            case BROKER_RESTART -> traffic.restartBroker();
        }
    }

    /** Has the kernel reset the connections between the workers. Returns false, since that may have dropped nothing. */
    private boolean resetConnections() {
        for (int slot : StormDaemons.SLOTS) {
            tracklight
                    .startProgram("ss", "--kill", "--tcp", "dst", "127.0.0.1:" + slot)
                    .awaitExit();
        }
        return false;
    }

    private boolean hasRewound(Orders before) throws Exception {
        return board.orders().attempt() > before.attempt();
    }

    private void awaitCheckpointAfter(long checkpoint) {
        eventually().until(board::orders, orders -> orders.committed() > checkpoint && !orders.complete());
    }
}
