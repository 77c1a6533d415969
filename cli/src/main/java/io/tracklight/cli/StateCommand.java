package io.tracklight.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tracklight.compiler.report.Printable;
import io.tracklight.plan.Plan;
import io.tracklight.runtime.StateReport;
import java.io.PrintWriter;
import picocli.CommandLine.Command;

@Command(name = "state", description = "Prints what the last checkpoint holds: positions, and who is in which fence.")
final class StateCommand extends ModelCommand {
    @Override
    int execute(Plan plan) {
        // Buffered, since there is a line for each object.
        PrintWriter out = new PrintWriter(System.out, false, UTF_8);
        try {
            StateReport.describe(plan, line -> out.println(Printable.of(line)));
        } finally {
            out.flush();
        }
        return SUCCESS;
    }
}
