package io.tracklight.cli;

import io.tracklight.compiler.report.ModelSchema;
import picocli.CommandLine.Command;

@Command(name = "schema", description = "Prints the JSON Schema of the model format.")
final class SchemaCommand extends Subcommand {
    @Override
    int execute() {
        System.out.print(ModelSchema.json());
        return SUCCESS;
    }
}
