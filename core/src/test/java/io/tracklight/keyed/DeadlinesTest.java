package io.tracklight.keyed;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class DeadlinesTest {
    @Test
    void givesTheEarliestDeadlineHoweverTheyAreMoved() {
        SplittableRandom random = new SplittableRandom(1);
        Deadlines deadlines = new Deadlines();
        Map<Integer, Long> reference = new HashMap<>();
        for (long now = 0; now < 20_000; now++) {
            int slot = random.nextInt(100);
            long deadline = now + random.nextInt(300);
            deadlines.set(slot, deadline);
            reference.put(slot, deadline);
            for (int due = deadlines.takeBefore(now); due != KeyTable.ABSENT; due = deadlines.takeBefore(now)) {
                long earliest = Collections.min(reference.values());
                assertThat(reference.remove(due)).isEqualTo(earliest).isLessThan(now);
            }
            assertThat(Collections.min(reference.values())).isGreaterThanOrEqualTo(now);
        }
    }
}
