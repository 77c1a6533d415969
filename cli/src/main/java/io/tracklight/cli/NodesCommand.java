package io.tracklight.cli;

import io.tracklight.compiler.report.NodeReference;
import io.tracklight.model.Spelling;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "nodes", description = "Lists the nodes and formatters, or describes one.")
final class NodesCommand extends Subcommand {
    @Parameters(arity = "0..1", paramLabel = "NAME", description = "A className, such as GeoTaggerMapper.")
    @Nullable
    String name;

    @Override
    int execute() {
        System.out.print(name == null ? NodeReference.list() : describe(name));
        return SUCCESS;
    }

    private String describe(String node) {
        return NodeReference.describe(node)
                .orElseThrow(
                        () -> wrongUsage("there is no node " + Spelling.quote(node) + "; " + NodeReference.hint(node)));
    }
}
