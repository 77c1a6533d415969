package io.tracklight.cli;

import picocli.CommandLine;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/**
 * Tells of a mistake on the command line. As a lambda it would keep picocli's Java 5 classes out of the launcher's
 * class-data archive, and slow every start.
 */
final class WrongUsage implements CommandLine.IParameterExceptionHandler {
    @Override
    public int handleParseException(ParameterException mistake, String[] arguments) {
        CommandLine command = mistake.getCommandLine();
        if (arguments.length == 0) {
            command.usage(command.getErr());
        } else {
            System.err.println("error: " + mistake.getMessage());
            UnmatchedArgumentException.printSuggestions(mistake, command.getErr());
            System.err.println("See `" + command.getCommandSpec().qualifiedName() + " --help`.");
        }
        return CommandLine.ExitCode.USAGE;
    }
}
