package io.tracklight.connector.sms;

import static io.tracklight.connector.Running.warns;
import static org.assertj.core.api.Assertions.assertThat;

import io.tracklight.connector.Running;
import io.tracklight.node.SenderType;
import io.tracklight.testkit.RecordingOutput;
import io.tracklight.testkit.RecordingTask;
import io.tracklight.testkit.contract.Downstream;
import io.tracklight.testkit.contract.DrivenSender;
import io.tracklight.testkit.contract.Proxied;
import io.tracklight.testkit.contract.SenderContract;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(180)
class SmsIT {
    private final RecordingTask task = new RecordingTask();

    @AutoClose
    private final MockGateway gateway = new MockGateway();

    SmsIT() throws IOException {}

    private final class Phones extends Proxied implements Downstream {
        Phones() throws IOException {
            super(gateway.port());
        }

        @Override
        public String keys() {
            return MockGateway.keys(proxy.port());
        }

        @Override
        public List<String> received() {
            return gateway.texts();
        }

        @Override
        public Optional<String> refusedValue() {
            return Optional.of(MockGateway.FORBIDDEN);
        }

        @Override
        public int mostBytesHeld() {
            return 16 << 10;
        }

        @Override
        public int floodRecordBytes() {
            return 300;
        }
    }

    @Nested
    class Sending extends SenderContract {
        @Override
        protected SenderType type() {
            return new SmsSender();
        }

        @Override
        protected Downstream downstream(Path folder) throws IOException {
            return new Phones();
        }
    }

    /** One run, which starts at the first line again. Returns the reasons of its dead letters. */
    private List<String> run(String keys, String... lines) throws Exception {
        try (DrivenSender sender = Running.sender(new SmsSender(), MockGateway.keys(gateway.port()) + keys, task)) {
            sender.send(List.of(lines));
            sender.checkpoint();
            return sender.rejected().stream()
                    .map(RecordingOutput.Rejected::reason)
                    .toList();
        }
    }

    @Test
    void textStaysTextInTheForm() throws Exception {
        run(", 'text': '【车队】[id] is at [value]'", "bus 7,a+b&smsMob=110");

        assertThat(gateway.sent())
                .containsExactly(Map.of(
                        "Uid", "fleet",
                        "Key", "k&y",
                        "smsMob", "13800000000,13900000000",
                        "smsText", "【车队】bus 7 is at a+b&smsMob=110"));
    }

    @Test
    void replaySendsNothingAgainAndTheLimitSpansRuns() throws Exception {
        assertThat(run(", 'sendLimit': 3", "a,1", "b,2")).isEmpty();

        assertThat(run(", 'sendLimit': 3", "a,1", "b,2", "c,3", "d,4"))
                .containsExactly("`sendLimit` messages have been sent in the last 24 hours");
        assertThat(gateway.texts()).containsExactly("a,1", "b,2", "c,3");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            -2     | answered -2: the key is wrong; check `apiKey`
            -3     | answered -3: the account has not enough credit
            0      | answered 0: it sent nothing
            <html> | did not answer with a number
            """)
    void troubleWithTheAccountIsNamedAndWaitedOut(String answer, String warning) throws Exception {
        gateway.nextAnswers.addAll(List.of("1", "-14", answer, "-14"));

        assertThat(run("", "a,1", "b,2", "c,3")).containsExactly("the gateway forbids characters in the text");

        warns(task, warning);
        assertThat(gateway.texts()).containsExactly("a,1", "c,3");
    }

    @Test
    void unansweredRequestsCannotSendPastTheLimit() throws Exception {
        gateway.nextAnswers.addAll(List.of("", "", "", ""));

        assertThat(run(", 'sendLimit': 2", "a,1")).hasSize(1);
        assertThat(gateway.texts()).containsExactly("a,1", "a,1");
    }

    @Test
    void overlongTextIsADeadLetter() throws Exception {
        assertThat(run(", 'text': '[value]'", "a," + "北".repeat(400), "b," + "x".repeat(401)))
                .singleElement()
                .asString()
                .contains("longer than 400 characters");
        assertThat(gateway.texts()).hasSize(1);
    }
}
