package io.tracklight.studio.runs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TailTest {
    @Test
    void keepsTheLastWholeLines() {
        String printed =
                IntStream.range(0, 50_000).mapToObj(i -> "línea " + i + "\n").collect(Collectors.joining());
        Tail tail = new Tail();
        tail.follow(new ByteArrayInputStream(printed.getBytes(UTF_8))).join();
        assertThat(tail.text()).startsWith("línea ").hasSizeBetween(50_000, 65_536);
        assertThat(printed).endsWith(tail.text());
    }
}
