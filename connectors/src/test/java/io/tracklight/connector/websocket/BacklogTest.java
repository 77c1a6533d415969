package io.tracklight.connector.websocket;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class BacklogTest {
    @Test
    void theOldestMakeRoomAndAreCounted() {
        Backlog<String> backlog = new Backlog<>(5, String::length, String::length);
        assertThat(backlog.add("aa") + backlog.add("bbb")).isZero();
        assertThat(backlog.add("c")).isEqualTo(2);
        assertThat(backlog.poll()).isEqualTo("bbb");
        assertThat(backlog.clear()).isEqualTo(1);
        assertThat(backlog.isEmpty()).isTrue();
    }
}
