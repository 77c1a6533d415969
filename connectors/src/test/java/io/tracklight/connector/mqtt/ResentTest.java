package io.tracklight.connector.mqtt;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.tracklight.connector.broker.Content;
import io.tracklight.connector.broker.Delivery;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A message is written as its packet ID and its payload, with a star for DUP. */
class ResentTest {
    private static Delivery delivery(String message) {
        byte[] payload = message.substring(1, 2).getBytes(UTF_8);
        long identity = Resent.identity(1, message.charAt(0) - '0', "topic", payload);
        return new Delivery(message, Map.of(), Content.of(payload), identity, message.endsWith("*"), null);
    }

    private static Stream<Delivery> deliveries(String messages) {
        return Stream.of(messages.split(" ")).map(ResentTest::delivery);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource({
        "the tail counts once,                        1a 2b 3c, 2b* 3c* 4d* 5e, 4d* 5e",
        "QoS 0 may come in between,                   1a 2b,    1a* 0x 2b* 3c,  0x 3c",
        "a twin under another ID is new,              1a,       2a*,            2a*",
        "a twin without DUP is new,                   1a,       1a,             1a",
        "another message under an old ID is new,      1a,       1b*,            1b*",
        "nothing after a new message is a repeat,     1a 2b,    3c* 1a* 2b*,    3c* 1a* 2b*",
        "nothing after the journal's end is a repeat, 1a 2b,    2b* 1a*,        1a*",
        "an ID used again ends the tail,              2a 1b 1c, 2a*,            2a*",
        "the tail starts after it,                    2a 1b 1c, 1c* 2d*,        2d*",
        "a message that recurs with its ID is new,    1a 1a,    1a*,            1a*"
    })
    void onlyRepeatsAreDropped(String rule, String journal, String delivered, String kept) {
        Resent resent =
                new Resent(deliveries(journal).mapToLong(Delivery::identity).toArray());

        assertThat(deliveries(delivered).filter(resent.negate()).map(Delivery::origin))
                .as(rule)
                .isEqualTo(List.of(kept.split(" ")));
    }
}
