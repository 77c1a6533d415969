package io.tracklight.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tracklight.cli.storm.InProcessStorm;
import io.tracklight.cli.terminal.StopSignals;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Reads the command line and runs the subcommand that it names. */
@Command(
        name = "tracklight",
        description = "Compiles JSON stream models into Apache Storm topologies, and runs them.",
        synopsisSubcommandLabel = "COMMAND",
        footer = "%n`tracklight COMMAND --help` lists a command's options.")
public final class Main {
    private static final List<Class<? extends Subcommand>> SUBCOMMANDS = List.of(
            RunCommand.class,
            CheckCommand.class,
            TestCommand.class,
            GraphCommand.class,
            PackageCommand.class,
            SubmitCommand.class,
            StudioCommand.class,
            StateCommand.class,
            InitCommand.class,
            RedoCommand.class,
            NodesCommand.class,
            SchemaCommand.class,
            CompletionCommand.class);

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Shows this help.")
    boolean help;

    @Option(
            names = {"-V", "--version"},
            versionHelp = true,
            description = "Shows the version.")
    boolean version;

    private Main() {}

    private static void prepare(String[] arguments) {
        // Java 17 would print in the locale's charset, which in a container is often ASCII.
        System.setOut(new PrintStream(new FileOutputStream(FileDescriptor.out), true, UTF_8));
        System.setErr(new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8));
        Logs.configure(List.of(arguments).contains("--verbose"));
    }

    /** Submits the package that this class was loaded from. */
    public static void submitOwnPackage(String[] arguments) {
        prepare(arguments);
        System.exit(configured(new CommandLine(new SubmitPackageCommand())).execute(arguments));
    }

    public static void main(String[] arguments) {
        // Both this and the preloading must come before anything logs, and so before the command line is parsed.
        prepare(arguments);
        String first = arguments.length == 0 ? "" : arguments[0];
        if (first.equals("run")) {
            InProcessStorm.preload();
            // Until the run takes the signals over, there is nothing to deliver.
            StopSignals.handle(() -> System.exit(Subcommand.SUCCESS));
        }
        System.exit(commandLine(first).execute(arguments));
    }

    /** Knows the subcommand of that name or, if there is none, all of them. */
    static CommandLine commandLine(String first) {
        // Spares picocli the search for classes that no option uses.
        System.setProperty("picocli.converters.excludes", "java.sql.*,java.time.*");
        System.setProperty("picocli.disable.closures", "true");
        CommandLine commandLine = new CommandLine(new Main());
        commandLine
                .getCommandSpec()
                .version("tracklight " + Main.class.getPackage().getImplementationVersion());
        // Each subcommand costs milliseconds of reflection, so the others are added only for help or a mistake.
        List<Class<? extends Subcommand>> named = SUBCOMMANDS.stream()
                .filter(type -> type.getAnnotation(Command.class).name().equals(first))
                .toList();
        for (Class<?> subcommand : named.isEmpty() ? SUBCOMMANDS : named) {
            commandLine.addSubcommand(subcommand);
        }
        return configured(commandLine);
    }

    private static CommandLine configured(CommandLine commandLine) {
        return commandLine
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setOut(new PrintWriter(System.out, true, UTF_8))
                .setErr(new PrintWriter(System.err, true, UTF_8))
                .setParameterExceptionHandler(new WrongUsage());
    }
}
