package io.tracklight.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tracklight.cli.init.StarterModel;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "init", description = "Prints a model that reads a file of yours, and says what it has guessed.")
@SuppressWarnings("NullAway.Init")
final class InitCommand extends Subcommand {
    @Parameters(paramLabel = "DATA", description = "Positions as CSV, JSON or GeoJSON.")
    Path data;

    @Option(names = "--fences", order = 1, paramLabel = "FILE", description = "Adds a geofence on these fences.")
    @Nullable
    Path fences;

    @Option(names = "--charset", order = 2, paramLabel = "NAME", description = "The encoding of DATA. Default: UTF-8.")
    Charset charset = UTF_8;

    @Override
    int execute() throws IOException {
        System.out.println(StarterModel.write(data, charset, fences, messages()::line));
        return SUCCESS;
    }
}
