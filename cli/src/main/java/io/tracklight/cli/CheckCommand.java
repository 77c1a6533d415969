package io.tracklight.cli;

import io.tracklight.compiler.report.Guarantee;
import io.tracklight.plan.Plan;
import picocli.CommandLine.Command;

@Command(name = "check", description = "Shows every problem in a model, and the delivery guarantee that it gets.")
final class CheckCommand extends ModelCommand {
    @Override
    int execute(Plan plan) {
        messages().line(plan.name() + ": " + plan.nodes().size() + " nodes, no errors");
        System.out.print(Guarantee.of(plan).render());
        return SUCCESS;
    }
}
