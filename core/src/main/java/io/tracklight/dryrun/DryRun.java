package io.tracklight.dryrun;

import static java.util.Objects.requireNonNull;

import io.tracklight.data.Batch;
import io.tracklight.data.Schema;
import io.tracklight.plan.Plan;
import io.tracklight.plan.PlannedNode;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/**
 * One run of a plan on input that the caller supplies. Each node has one task, and each record goes all the way down
 * before the next is read. The clock stands still unless told otherwise, so the same calls give the same records. A
 * {@link NodeFailure} from any call ends the run. For one thread.
 */
public final class DryRun {
    /** Hears what happens at the nodes. */
    public interface Listener {
        /** Records have left a node. For a sender, those that it would deliver. */
        void emitted(String node, Batch batch);

        /** A record would have gone to the dead letters; the arguments are those of {@link Rejects#reject}. */
        void rejected(String node, Batch batch, int row, String reason, String detail);
    }

    /** Late enough that no recorded event time counts as too far ahead. */
    public static final Instant DEFAULT_CLOCK = Instant.parse("2100-01-01T00:00:00Z");

    private final Map<String, Station> stations = new LinkedHashMap<>();
    private final Map<String, Entrance> entrances = new LinkedHashMap<>();
    private long nowMillis;

    /** Starts the run, with the clock at that time. */
    public DryRun(Plan plan, Instant clock, Listener listener) {
        nowMillis = clock.toEpochMilli();
        Set<String> timed = plan.timedNodes();
        for (PlannedNode node : plan.nodes()) {
            Station station = new Station(plan, node, listener);
            node.inputs().forEach(input -> requireNonNull(stations.get(input)).leadTo(station));
            stations.put(node.name(), station);
            if (node instanceof PlannedNode.Receiving receiver) {
                entrances.put(
                        node.name(),
                        new Entrance(receiver.plan().reading(), station, timed.contains(node.name()), () -> nowMillis));
            }
        }
    }

    /** The fields of the batches that the listener gets from that node. */
    public Schema output(String node) {
        return requireNonNull(stations.get(node), node).output();
    }

    /** Gives a receiver whole lines. All such calls make one input, which has one header and one run of line numbers. */
    public void lines(String receiver, String text) throws IOException {
        entrance(receiver).lines(text);
    }

    /** Gives a receiver the content of a file, as an input of its own. */
    public void file(String receiver, String name, InputStream content) throws IOException {
        entrance(receiver).file(name, content);
    }

    /** Gives a receiver one whole message, for formats that cannot be cut out of a stream. */
    public void message(String receiver, byte[] message) throws IOException {
        entrance(receiver).message(message);
    }

    /** Lets time pass while no input comes. */
    public void pass(Duration time) throws IOException {
        nowMillis += time.toMillis();
        for (Entrance entrance : entrances.values()) {
            entrance.tellTime(false);
        }
    }

    /** Ends the input, as the end of a {@code --once} run does. */
    public void finish() throws IOException {
        for (Entrance entrance : entrances.values()) {
            entrance.end();
        }
        stations.values().forEach(Station::finish);
    }

    /** Ends the nodes' helper processes, which the next run of the same plan could otherwise use. */
    public void release() {
        stations.values().forEach(Station::release);
    }

    private Entrance entrance(String receiver) {
        return requireNonNull(entrances.get(receiver), receiver);
    }
}
