package io.tracklight.cli;

import io.tracklight.cli.redo.Redo;
import io.tracklight.cli.run.ForegroundRun;
import io.tracklight.cli.run.Screen;
import io.tracklight.cli.storm.InProcessStorm;
import io.tracklight.cli.terminal.Terminal;
import io.tracklight.model.Spelling;
import io.tracklight.plan.Plan;
import io.tracklight.plan.PlannedNode;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "redo", description = "Feeds dead letters back through a corrected model.")
@SuppressWarnings("NullAway.Init")
final class RedoCommand extends ModelCommand {
    @Option(names = "--letters", order = 1, required = true, paramLabel = "FILE", description = "The dead letters.")
    Path letters;

    @Option(
            names = "--receiver",
            order = 2,
            paramLabel = "NODE",
            description = "The receiver that reads them. Default: the one above the node that rejected each.")
    @Nullable
    String receiver;

    @Override
    int execute(Plan plan) throws Exception {
        List<String> receivers =
                plan.receivers().stream().map(PlannedNode::name).toList();
        if (receiver != null && !receivers.contains(receiver)) {
            throw wrongUsage("--receiver: " + Spelling.hint(receiver, receivers, "receivers"));
        }
        Plan redo = Redo.plan(plan, letters, receiver);
        int status = new ForegroundRun(redo, new Screen(redo, Set.of(), Terminal.current(), messages()))
                .run(InProcessStorm.EXECUTORS, false);
        if (status == SUCCESS) {
            messages().line(letters + " is unchanged; remove it, so that it is not fed twice");
        }
        return status;
    }
}
