package io.tracklight.cli;

import io.tracklight.cli.terminal.StopSignals;
import io.tracklight.studio.Studio;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "studio",
        description = "Serves the editor, the live map, dashboards and the live layers, until Ctrl-C.")
final class StudioCommand extends Subcommand {
    @Parameters(
            arity = "0..1",
            paramLabel = "FOLDER",
            description = "The folder of the models. Default: the current one.")
    Path folder = Path.of(".");

    @Mixin
    StudioAddress address = new StudioAddress();

    @Option(
            names = "--bind",
            order = 7,
            paramLabel = "ADDRESS",
            description = "The address to listen on. Default: 127.0.0.1.")
    String bind = "127.0.0.1";

    @Option(
            names = "--host",
            order = 8,
            paramLabel = "NAME",
            description = "A host name under which others reach the studio. Repeatable.")
    List<String> hosts = new ArrayList<>();

    @Override
    int execute() throws IOException, InterruptedException {
        CountDownLatch stopped = new CountDownLatch(1);
        StopSignals.handle(() -> {
            if (stopped.getCount() == 0) {
                System.exit(FAILURE);
            }
            stopped.countDown();
        });
        try (Studio studio = address.open(folder, bind, hosts, plugins)) {
            messages().line("the studio is at " + studio.link());
            messages().line("whoever has that link can edit and run the models in this folder; Ctrl-C stops it");
            stopped.await();
        }
        return SUCCESS;
    }
}
