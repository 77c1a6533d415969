package io.tracklight.cli;

import io.tracklight.cli.cluster.NimbusAddress;
import io.tracklight.cli.cluster.Submission;
import io.tracklight.compiler.Compilation;
import io.tracklight.compiler.CompileOptions;
import io.tracklight.compiler.pack.PackedModel;
import io.tracklight.compiler.pack.PackedPlan;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What the two ways to submit share. */
abstract class SubmittingCommand extends CompilingCommand {
    @Option(
            names = "--replace",
            order = 2,
            description = "Stops the running version at a last checkpoint, and takes over its state.")
    boolean replace;

    @Option(names = "--fresh", order = 3, description = "Has the workers set the saved state aside and start over.")
    boolean fresh;

    @Nullable
    NimbusAddress nimbus;

    @Option(names = "--nimbus", order = 1, paramLabel = "HOST:PORT", description = "The cluster's Nimbus.")
    final void nimbus(String address) {
        try {
            nimbus = NimbusAddress.parse(address);
        } catch (IllegalArgumentException e) {
            throw wrongUsage("--nimbus: " + e.getMessage());
        }
    }

    final int submit(PackedModel packed, Compilation compilation, CompileOptions options) throws Exception {
        new Submission(packed, new PackedPlan(compilation, options), messages()).send(nimbus, replace, fresh);
        return SUCCESS;
    }
}
