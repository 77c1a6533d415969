package io.tracklight.it;

import java.io.IOException;

/** Runs the machine's own programs. */
public final class Machine {
    private Machine() {}

    /** Whether a program is there and exits with 0. */
    public static boolean succeeds(String... command) throws InterruptedException {
        try {
            return new ProcessBuilder(command)
                            .redirectErrorStream(true)
                            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                            .start()
                            .waitFor()
                    == 0;
        } catch (IOException absent) {
            return false;
        }
    }
}
