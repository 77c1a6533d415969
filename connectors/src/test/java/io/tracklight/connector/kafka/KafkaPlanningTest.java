package io.tracklight.connector.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import io.tracklight.node.SenderPlan;
import io.tracklight.node.Spec;
import io.tracklight.testkit.Planned;
import io.tracklight.testkit.Planning;
import io.tracklight.testkit.contract.Lines;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class KafkaPlanningTest {
    @Test
    void serversAreReadWithTheSlipsOfRealModels() {
        String keys =
                "'servers': 'localhost:1, localhost;2 ,[::1]:3,', 'topics': ['t'], 'groupid': 'g', 'offset': 'LATEST'";
        assertThat(Lines.receiver(Planning.here(), new KafkaReceiver(), keys).diagnostics())
                .isEmpty();
    }

    @Test
    void badTopicNameAndReservedPropertyAreReported() {
        Planned<SenderPlan> planned = Lines.sender(
                Planning.here(),
                new KafkaSender(),
                "'servers': 'localhost:1', 'topic': 'a b', 'properties': {'acks': 0}");
        assertThat(planned.errors()).containsExactly("`a b` cannot be a topic's name");
        assertThat(planned.warnings()).containsExactly("`acks` is ignored: Tracklight sets it");
    }

    @Test
    void declarationsLoadWithoutKafkasClient() throws Exception {
        URL[] withoutKafka = Stream.of(KafkaReceiver.class, Spec.class, com.fasterxml.jackson.core.JsonFactory.class)
                .map(type -> type.getProtectionDomain().getCodeSource().getLocation())
                .toArray(URL[]::new);
        try (URLClassLoader loader = new URLClassLoader(withoutKafka, ClassLoader.getPlatformClassLoader())) {
            for (Class<?> type : List.of(KafkaReceiver.class, KafkaSender.class)) {
                assertThat(Class.forName(type.getName(), true, loader)
                                .getConstructor()
                                .newInstance())
                        .isNotNull();
            }
        }
    }
}
