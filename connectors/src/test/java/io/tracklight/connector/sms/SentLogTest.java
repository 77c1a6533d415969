package io.tracklight.connector.sms;

import static org.assertj.core.api.Assertions.assertThat;

import io.tracklight.node.Ledger;
import io.tracklight.testkit.RecordingTask;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SentLogTest {
    private final Ledger ledger = new RecordingTask().ledger();

    private SentLog at(Duration time) {
        return new SentLog(ledger, 2, Clock.fixed(Instant.EPOCH.plus(time), ZoneOffset.UTC));
    }

    @Test
    void limitHoldsForAnyTwentyFourHours() throws IOException {
        at(Duration.ofHours(0)).add("a");
        at(Duration.ofHours(20)).add("b");

        assertThat(at(Duration.ofHours(24).minusMillis(1)).allowsAnother()).isFalse();
        assertThat(at(Duration.ofHours(24)).allowsAnother()).isTrue();
        at(Duration.ofHours(24)).add("c");
        assertThat(at(Duration.ofHours(43)).allowsAnother()).isFalse();
    }

    @Test
    void onlyTheOldestOfManyIdsAreForgotten() throws IOException {
        IntStream.range(0, 100_000).forEach(i -> ledger.put("old" + i, 0));

        SentLog later = at(Duration.ofDays(365));
        assertThat(later.allowsAnother()).isTrue();
        later.add("new");

        assertThat(Stream.of("old0", "old1", "new").filter(later::has)).containsExactly("old1", "new");
    }
}
