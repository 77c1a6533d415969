package io.tracklight.connector.websocket;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ProvenSizeTest {
    private final ProvenSize proven = new ProvenSize();

    private boolean covers(String message) {
        byte[] bytes = ("-" + message).getBytes(UTF_8);
        return proven.covers(bytes, 1, bytes.length - 1);
    }

    @Test
    void messageMustBeNoLongerInBytesAndInCharacters() {
        byte[] wide = "北".repeat(1000).getBytes(UTF_8);
        proven.taken(wide, 0, wide.length);
        assertThat(covers("京".repeat(1000))).isTrue();
        assertThat(covers("x".repeat(1000))).isTrue();
        assertThat(covers("x".repeat(1001))).isFalse();
        assertThat(covers("🚌".repeat(500))).isTrue();
        assertThat(covers("🚌".repeat(501))).isFalse();

        byte[] narrow = "x".repeat(2000).getBytes(UTF_8);
        proven.taken(narrow, 0, narrow.length);
        assertThat(covers("京".repeat(1001))).isFalse();
    }
}
