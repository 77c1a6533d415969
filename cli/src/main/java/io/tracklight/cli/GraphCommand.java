package io.tracklight.cli;

import io.tracklight.compiler.report.GraphRenderer;
import io.tracklight.plan.Plan;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "graph", description = "Prints a model's topology: components, groupings and fields.")
final class GraphCommand extends ModelCommand {
    @Option(names = "--format", order = 1, paramLabel = "FORMAT", description = "text (the default), dot or mermaid.")
    GraphRenderer.Format format = GraphRenderer.Format.TEXT;

    @Override
    int execute(Plan plan) {
        System.out.print(GraphRenderer.render(plan, format));
        return SUCCESS;
    }
}
