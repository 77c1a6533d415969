package io.tracklight.cli.terminal;

/**
 * Where the standard streams lead. Java 17 cannot tell for each of them, so the launcher says it in system properties.
 *
 * @param rows the height of the terminal on standard error; 0 if that is no terminal
 */
public record Terminal(int rows, Output output) {
    /** Where standard output leads. */
    public enum Output {
        TERMINAL,
        PIPE,
        FILE
    }

    public static Terminal current() {
        return new Terminal(
                Integer.getInteger("tracklight.terminal.rows", 0),
                Output.valueOf(System.getProperty("tracklight.stdout", Output.FILE.name())));
    }

    public boolean present() {
        return rows > 0;
    }

    /** Whether standard error may be coloured; see https://no-color.org. */
    public boolean colours() {
        return present() && System.getenv().getOrDefault("NO_COLOR", "").isEmpty();
    }
}
