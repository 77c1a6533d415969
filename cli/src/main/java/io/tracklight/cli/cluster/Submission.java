package io.tracklight.cli.cluster;

import static java.util.Objects.requireNonNull;

import io.tracklight.cli.terminal.Messages;
import io.tracklight.compiler.emit.Topology;
import io.tracklight.compiler.pack.PackedModel;
import io.tracklight.node.Causes;
import io.tracklight.plan.Plan;
import io.tracklight.plan.PlanSource;
import io.tracklight.runtime.ClusterState;
import io.tracklight.runtime.Worker;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.apache.storm.Config;
import org.apache.storm.StormSubmitter;
import org.apache.storm.daemon.StormCommon;
import org.apache.storm.generated.AuthorizationException;
import org.apache.storm.generated.InvalidTopologyException;
import org.apache.storm.generated.KillOptions;
import org.apache.storm.generated.Nimbus;
import org.apache.storm.generated.NotAliveException;
import org.apache.storm.generated.TopologySummary;
import org.apache.storm.thrift.TException;
import org.apache.storm.utils.NimbusClient;
import org.apache.storm.utils.Utils;
import org.apache.storm.validation.ConfigValidation;
import org.jspecify.annotations.Nullable;

/** Puts a packaged model on a cluster. All that can be checked is checked before a running version is touched. */
public final class Submission {
    /** In the topology's config, so that the next version can tell whether it takes over the same state. */
    private static final String STATE = "tracklight.state";

    private static final Duration FIRST_ANSWER = Duration.ofSeconds(8);
    private static final Duration LAST_CHECKPOINT = Duration.ofSeconds(30);
    private static final Duration REMOVAL = Duration.ofMinutes(2);

    private final PackedModel packed;
    private final Plan plan;
    private final String name;
    private final Topology topology;
    private final Messages messages;

    public Submission(PackedModel packed, PlanSource source, Messages messages) {
        this.packed = packed;
        this.messages = messages;
        plan = source.plan();
        name = plan.name();
        topology = Topology.of(source);
    }

    /**
     * Returns once Nimbus has taken the topology. What the user can mend is an {@link IOException}.
     *
     * @param address null for the Nimbus in Storm's own configuration
     * @param fresh whether the workers, which alone are sure to see the saved state, set it aside
     */
    public void send(@Nullable NimbusAddress address, boolean replace, boolean fresh) throws Exception {
        ClusterState state = new ClusterState(plan);
        if (!fresh) {
            state.checkFit();
        }
        // The override lends the connection to StormSubmitter, and so keeps its address out of the workers' config.
        try (NimbusClient client = connect(address);
                NimbusClient.LocalOverride lent = new NimbusClient.LocalOverride(client.getClient())) {
            Nimbus.Iface nimbus = client.getClient();
            Map<String, Object> config = checkedConfig(Utils.parseJson(nimbus.getNimbusConf()));
            config.put(Worker.FRESH, fresh);
            Optional<TopologySummary> running = running(nimbus);
            if (running.isPresent() && !replace) {
                throw new IOException("a topology named `" + name + "` is running already: pass --replace to put this"
                        + " version in its place, or choose another --name");
            } else if (running.isPresent()) {
                checkSameState(
                        Utils.parseJson(nimbus.getTopologyConf(running.get().get_id())), config, fresh);
                stop(nimbus, running.get(), state);
            }
            System.setProperty("storm.jar", packed.jar().toString());
            StormSubmitter.submitTopology(name, config, topology.stormTopology());
            messages.line("submitted " + name + "; its state is in " + config.get(STATE)
                    + (fresh ? ", where it starts over" : ""));
        } catch (TException e) {
            throw refusal(e);
        } catch (RuntimeException e) {
            throw e.getCause() instanceof TException cause ? refusal(cause) : e;
        }
    }

    private static NimbusClient connect(@Nullable NimbusAddress address) throws IOException {
        Map<String, Object> settings = Utils.readStormConfig();
        if (address != null) {
            settings.putAll(address.settings());
        }
        settings.put(Config.STORM_NIMBUS_RETRY_TIMES, 0);
        try {
            // The first connection only shows that somebody answers; taking in a large jar needs more patience.
            NimbusClient.Builder.withConf(settings)
                    .withTimeout((int) FIRST_ANSWER.toMillis())
                    .build()
                    .close();
            return NimbusClient.Builder.withConf(settings).build();
        } catch (RuntimeException e) {
            String hosts = String.valueOf(settings.get(Config.NIMBUS_SEEDS)).replaceAll("^\\[|]$", "");
            throw new IOException(
                    "no Nimbus answers as leader at " + hosts + ":" + settings.get(Config.NIMBUS_THRIFT_PORT)
                            + ": check that it runs, and that this is its Thrift port and not Storm UI's",
                    e);
        }
    }

    private Map<String, Object> checkedConfig(Map<String, Object> cluster) throws IOException, TException {
        Map<String, Object> config = WorkerSettings.added(topology.config(), cluster, packed.fileBytes());
        config.put(STATE, plan.secrets().hide(requireNonNull(plan.stateLocation())));
        Map<String, Object> effective = new HashMap<>(Utils.readStormConfig());
        effective.putAll(config);
        try {
            Utils.validateTopologyName(name);
            ConfigValidation.validateFields(effective);
        } catch (IllegalArgumentException e) {
            throw new IOException(
                    "Storm refuses the settings: " + plan.secrets().hide(Causes.of(e)), e);
        }
        StormCommon.validateBasic(topology.stormTopology());
        return config;
    }

    private Optional<TopologySummary> running(Nimbus.Iface nimbus) throws TException {
        try {
            return Optional.of(nimbus.getTopologySummaryByName(name));
        } catch (NotAliveException none) {
            return Optional.empty();
        }
    }

    private void checkSameState(Map<String, Object> running, Map<String, Object> next, boolean fresh)
            throws IOException {
        Object state = running.get(STATE);
        if (state == null) {
            throw new IOException("the running topology `" + name + "` is not Tracklight's: choose another --name");
        } else if (!fresh && !state.equals(next.get(STATE))) {
            throw new IOException("the running `" + name + "` keeps its state in " + state + ", and this version would"
                    + " start from " + next.get(STATE) + ": give both the same --checkpoint-dir, or kill it first");
        }
    }

    private void stop(Nimbus.Iface nimbus, TopologySummary running, ClusterState state) throws Exception {
        if (!running.get_status().equals("KILLED")) {
            messages.line("stopping the running " + name + " at a last checkpoint");
            nimbus.deactivate(name);
            if (!await(LAST_CHECKPOINT, () -> state.hasStopped(running.get_id())) && state.isVisible()) {
                messages.warning("it took no last checkpoint, so the records since the one before will be repeated");
            }
            KillOptions now = new KillOptions();
            now.set_wait_secs(0);
            nimbus.killTopologyWithOpts(name, now);
        }
        if (!await(REMOVAL, () -> nimbus.isTopologyNameAllowed(name))) {
            throw new IOException("Nimbus has not yet removed the killed `" + name + "`: submit again once it has");
        }
    }

    private static boolean await(Duration patience, Callable<Boolean> condition) throws Exception {
        long start = System.nanoTime();
        while (!condition.call()) {
            if (System.nanoTime() - start > patience.toNanos()) {
                return false;
            }
            Thread.sleep(200);
        }
        return true;
    }

    private IOException refusal(TException cause) {
        String why = Causes.of(cause);
        if (cause instanceof InvalidTopologyException invalid) {
            why = invalid.get_msg();
        } else if (cause instanceof AuthorizationException denied) {
            why = denied.get_msg();
        }
        return new IOException(
                "Nimbus did not take `" + name + "`: " + plan.secrets().hide(why), cause);
    }
}
