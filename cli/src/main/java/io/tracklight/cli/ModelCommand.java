package io.tracklight.cli;

import io.tracklight.compiler.Compilation;
import io.tracklight.compiler.ModelCompiler;
import io.tracklight.plan.Plan;
import picocli.CommandLine.Mixin;

/** A subcommand that compiles models, shows their problems, and goes on only if none is an error. */
abstract class ModelCommand extends CompilingCommand {
    @Mixin
    ModelFiles files = new ModelFiles();

    /** Returns the exit status. */
    abstract int execute(Plan plan) throws Exception;

    @Override
    int execute() throws Exception {
        Compilation compilation = ModelCompiler.compile(files.read(), options());
        return show(compilation.diagnostics()) ? execute(compilation.plan().orElseThrow()) : FAILURE;
    }
}
