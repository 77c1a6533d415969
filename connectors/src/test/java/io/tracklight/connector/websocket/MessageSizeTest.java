package io.tracklight.connector.websocket;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.tracklight.node.Encoder;
import org.junit.jupiter.api.Test;

class MessageSizeTest {
    private static Encoder.Encoded second(String message) {
        byte[] bytes = ("-\n" + message + "\n").getBytes(UTF_8);
        return new Encoder.Encoded(bytes, new int[] {2, bytes.length}, 2, 1);
    }

    @Test
    void messageMustBeNoLongerInBytesAndInCharacters() {
        MessageSize wide = MessageSize.of(second("北".repeat(1000)), 1);
        assertThat(wide.covers(second("京".repeat(1000)), 1)).isTrue();
        assertThat(wide.covers(second("x".repeat(1000)), 1)).isTrue();
        assertThat(wide.covers(second("x".repeat(1001)), 1)).isFalse();
        assertThat(wide.covers(second("🚌".repeat(500)), 1)).isTrue();
        assertThat(wide.covers(second("🚌".repeat(501)), 1)).isFalse();

        MessageSize both = wide.widenedTo(MessageSize.of(second("x".repeat(2000)), 1));
        assertThat(both.covers(second("x".repeat(2000)), 1)).isTrue();
        assertThat(both.covers(second("京".repeat(1001)), 1)).isFalse();
    }
}
