package io.tracklight.state.journal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class SeenMessagesTest {
    private static Map<String, byte[]> saved(SeenMessages seen) {
        Map<String, byte[]> positions = new HashMap<>();
        seen.saveTo(positions);
        return positions;
    }

    @Test
    void answersAsASetWouldThroughRestarts() {
        SplittableRandom random = new SplittableRandom(1);
        long[] centres = {0, Long.MAX_VALUE, Long.MIN_VALUE};
        Set<String> plain = new HashSet<>();
        SeenMessages seen = new SeenMessages(Map.of());
        for (int step = 0; step < 5000; step++) {
            String series = "s" + random.nextInt(4);
            long number = centres[random.nextInt(3)] + random.nextInt(-100, 100);
            assertThat(seen.add(series, number)).isEqualTo(plain.add(series + " " + number));
            seen = step % 100 == 0 ? new SeenMessages(saved(seen)) : seen;
        }
    }

    @Test
    void consecutiveNumbersAreRememberedHoweverManyThereAre() {
        SeenMessages seen = new SeenMessages(Map.of());
        for (long offset = 0; offset < 3L * SeenMessages.MOST_RUNS; offset++) {
            seen.add("partition 0", offset);
        }

        assertThat(seen.add("partition 0", 0)).isFalse();
        assertThat(saved(seen).values()).singleElement().satisfies(bytes -> assertThat(bytes)
                .hasSizeLessThan(50));
    }

    @Test
    void theRunThatHasRestedLongestIsForgottenFirst() {
        SeenMessages seen = new SeenMessages(Map.of());
        seen.add("busy", 1);
        seen.add("quiet", 1);
        seen.add("busy", 2);
        for (int other = 1; other < SeenMessages.MOST_RUNS; other++) {
            seen.add("gaps", 2L * other);
        }

        assertThat(seen.add("busy", 1)).isFalse();
        assertThat(seen.add("quiet", 1)).isTrue();
    }
}
