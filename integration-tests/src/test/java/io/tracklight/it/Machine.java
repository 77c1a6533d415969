package io.tracklight.it;

import io.tracklight.testkit.Prerequisite;
import java.io.IOException;

/** What tests need of the machine beyond a JDK. */
public final class Machine {
    private Machine() {}

    /** Skips the test where something is missing, or fails it under {@code CI=true}. */
    public static void require(String what, boolean present) {
        Prerequisite.require(what, present);
    }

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
