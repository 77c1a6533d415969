package io.tracklight.cli;

import io.tracklight.cli.run.ForegroundRun;
import io.tracklight.cli.run.Screen;
import io.tracklight.cli.storm.InProcessStorm;
import io.tracklight.cli.terminal.Terminal;
import io.tracklight.compiler.CompileOptions;
import io.tracklight.model.Spelling;
import io.tracklight.plan.Plan;
import io.tracklight.plan.PlannedNode;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "run", description = "Runs a model in this process, until Ctrl-C.")
final class RunCommand extends ModelCommand {
    @Option(names = "--once", order = 1, description = "Ends when what is there now has been read and delivered.")
    boolean once;

    @Option(names = "--fresh", order = 2, description = "Sets the saved state aside and starts over.")
    boolean fresh;

    @Option(
            names = "--tap",
            order = 3,
            paramLabel = "NODE",
            description = "Also prints the records that leave that node. Repeatable.")
    Set<String> taps = new LinkedHashSet<>();

    @Option(
            names = "--local-cluster",
            order = 4,
            description =
                    "Runs on a whole Storm LocalCluster, with every tuple serialized: slower, and closer to production.")
    boolean localCluster;

    @Override
    CompileOptions options() {
        return super.options().withOnce(once);
    }

    @Override
    int execute(Plan plan) throws Exception {
        List<String> nodes = plan.nodes().stream().map(PlannedNode::name).toList();
        for (String tap : taps) {
            if (!nodes.contains(tap)) {
                throw wrongUsage(
                        "--tap: there is no node " + Spelling.quote(tap) + "; " + Spelling.hint(tap, nodes, "nodes"));
            }
        }
        return new ForegroundRun(plan, new Screen(plan, taps, Terminal.current(), messages()))
                .run(localCluster ? InProcessStorm.LOCAL_CLUSTER : InProcessStorm.EXECUTORS, fresh);
    }
}
