package io.tracklight.cli;

import picocli.AutoComplete;
import picocli.CommandLine.Command;

@Command(name = "completion", description = "Prints a script that has bash or zsh complete commands and options.")
final class CompletionCommand extends Subcommand {
    @Override
    int execute() {
        // Picocli offers file names only for a Path, but an option that may be a URL or a name is text.
        System.out.print(AutoComplete.bash("tracklight", Main.commandLine(""))
                .replace("compopt +o default", "compopt -o default"));
        return SUCCESS;
    }
}
