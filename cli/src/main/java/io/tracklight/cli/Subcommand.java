package io.tracklight.cli;

import io.tracklight.cli.terminal.Messages;
import io.tracklight.cli.terminal.Terminal;
import io.tracklight.node.Causes;
import io.tracklight.node.NodeFailure;
import io.tracklight.plugin.Plugins;
import io.tracklight.runtime.RunFailure;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.InvalidPathException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** What every subcommand shares: three options, and failures that end in one line. */
@Command(sortOptions = false, abbreviateSynopsis = true, usageHelpWidth = 100)
@SuppressWarnings("NullAway.Init")
abstract class Subcommand implements Callable<Integer> {
    static final int SUCCESS = 0;
    static final int FAILURE = 1;

    @Spec
    CommandSpec spec;

    @Option(
            names = "--plugin",
            order = 99,
            paramLabel = "PLUGIN",
            description = "Loads a jar, a folder of jars, or one of hdfs, s3, camel and video. Repeatable.")
    List<String> plugins = new ArrayList<>();

    @Option(names = "--verbose", order = 100, description = "Shows Storm's logs, and stack traces.")
    boolean verbose;

    @Option(
            names = {"-h", "--help"},
            order = 101,
            usageHelp = true,
            description = "Shows this help.")
    boolean help;

    /** Returns the exit status. */
    abstract int execute() throws Exception;

    void loadPlugins() throws IOException {
        Plugins.load(PluginPlaces.of(plugins));
    }

    @Override
    public final Integer call() {
        try {
            loadPlugins();
            int status = execute();
            // A pipe's reader, such as head, may leave early; a file that takes no more is a loss.
            if (status == SUCCESS && Terminal.current().output() == Terminal.Output.FILE && System.out.checkError()) {
                throw new IOException("standard output is closed or full");
            }
            return status;
        } catch (ParameterException e) {
            throw e;
        } catch (IOException | UncheckedIOException | InvalidPathException | NodeFailure | RunFailure e) {
            messages().error(Causes.of(e), e);
        } catch (OutOfMemoryError e) {
            messages().error("out of memory; give the JVM more, as in TRACKLIGHT_OPTS=-Xmx8g", e);
        } catch (Exception | StackOverflowError | LinkageError e) {
            messages().error("unexpected " + e + (verbose ? "" : " (--verbose shows where)"), e);
        }
        return FAILURE;
    }

    final Messages messages() {
        return new Messages(Terminal.current().colours(), verbose);
    }

    /** For a mistake on the command line that only the command can see. */
    final ParameterException wrongUsage(String message) {
        return new ParameterException(spec.commandLine(), message);
    }
}
