package io.tracklight.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.tracklight.node.Internal;

/** Something that a test needs of the machine beyond a JDK. */
@Internal
public final class Prerequisite {
    private Prerequisite() {}

    /** Skips the test where it is missing, or fails it under {@code CI=true}. */
    public static void require(String what, boolean present) {
        if ("true".equals(System.getenv("CI"))) {
            assertThat(present).as("CI needs %s", what).isTrue();
        }
        assumeTrue(present, "needs " + what);
    }
}
