package io.tracklight.cli;

import io.tracklight.cli.run.ForegroundRun;
import io.tracklight.cli.run.Screen;
import io.tracklight.cli.storm.InProcessStorm;
import io.tracklight.cli.terminal.Terminal;
import io.tracklight.compiler.CompileOptions;
import io.tracklight.model.Spelling;
import io.tracklight.plan.Plan;
import io.tracklight.plan.PlannedNode;
import io.tracklight.studio.Studio;
import io.tracklight.text.Percent;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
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

    @Option(names = "--ui", order = 5, description = "Opens the studio beside the run, in the first model's folder.")
    boolean ui;

    @Mixin
    StudioAddress studioAddress = new StudioAddress();

    /** How the studio stops its runs, on any system, and even if it is killed. */
    @Option(names = "--attached", hidden = true, description = "Stops when standard input ends.")
    boolean attached;

    private @Nullable String studioLink;

    @Override
    int execute() throws Exception {
        if (!ui) {
            if (spec.commandLine().getParseResult().hasMatchedOption("--port")) {
                throw wrongUsage("--port is the studio's, so it needs --ui");
            }
            return super.execute();
        }
        // Before the model is compiled, since its senders take the studio's address.
        Path model = files.files.get(0).toAbsolutePath();
        String name = String.valueOf(model.getFileName());
        try (Studio studio = studioAddress.open(model.resolveSibling("."), "127.0.0.1", List.of(), plugins)) {
            studio.linkFor(name).adopt();
            studioLink = studio.link() + "#/runs/" + Percent.encode(name);
            return super.execute();
        }
    }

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
        if (studioLink != null) {
            messages().line("the studio is at " + studioLink);
        }
        ForegroundRun run = new ForegroundRun(plan, new Screen(plan, taps, Terminal.current(), messages()));
        if (attached) {
            run.stopAtEndOf(System.in);
        }
        return run.run(localCluster ? InProcessStorm.LOCAL_CLUSTER : InProcessStorm.EXECUTORS, fresh);
    }
}
