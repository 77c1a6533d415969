package io.tracklight.connector.jms;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.tracklight.connector.broker.Broker;
import io.tracklight.model.Binder;
import io.tracklight.model.Settings;
import io.tracklight.node.FolderContext;
import io.tracklight.node.PlanContext;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class RabbitEnvelopeTest {
    private static JmsQueue queue(@Nullable Charset charset) {
        PlanContext context = new FolderContext(Path.of(""));
        Settings settings = new Binder(context.diagnostics())
                .bind("{\"url\": \"h\"}", Broker.keysBefore())
                .orElseThrow();
        return new JmsQueue(
                Provider.RABBITMQ, Broker.of(settings, Provider.RABBITMQ.protocol, context), "q", "/", charset);
    }

    @Test
    void bytesOfAnyLengthComeBack() throws IOException {
        JmsQueue binary = queue(null);
        SplittableRandom random = new SplittableRandom(1);
        for (int length : new int[] {0, 1, 255, 1024, 70_000}) {
            byte[] body = new byte[length];
            random.nextBytes(body);

            assertThat(RabbitEnvelope.open(RabbitEnvelope.seal(body, "id", binary), binary)
                            .bytes())
                    .isEqualTo(body);
        }
    }

    @Test
    void textThatIsCutShortAnywhereIsADeadLetter() throws IOException {
        JmsQueue text = queue(UTF_8);
        byte[] whole = RabbitEnvelope.seal("a,北京".getBytes(UTF_8), "id", text);

        assertThat(RabbitEnvelope.open(whole, text).bytes()).asString(UTF_8).isEqualTo("a,北京");
        for (int length = 4; length < whole.length; length++) {
            assertThat(RabbitEnvelope.open(Arrays.copyOf(whole, length), text).flaw())
                    .isNotNull();
        }
    }
}
