package io.tracklight.connector.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tracklight.node.Encoder;
import io.tracklight.node.NodeFailure;
import io.tracklight.testkit.RecordingOutput;
import io.tracklight.testkit.contract.Lines;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

class PrinterTest {
    private static void print(OutputStream out, boolean terminal, String text) {
        byte[] bytes = text.getBytes(UTF_8);
        Encoder encoder = batch -> new Encoder.Encoded(bytes, new int[] {bytes.length}, 1, 1);
        new Printer(new PrintStream(out, false, UTF_8), terminal, encoder, new AtomicBoolean())
                .send(Lines.batch("a,1"), new RecordingOutput());
    }

    @Test
    void controlCharactersAreSpelledOutOnATerminalOnly() {
        String record = "é\t\u001b[2J\u009b\rx\r\n";
        ByteArrayOutputStream terminal = new ByteArrayOutputStream();
        ByteArrayOutputStream pipe = new ByteArrayOutputStream();
        print(terminal, true, record);
        print(pipe, false, record);
        assertThat(terminal.toString(UTF_8)).isEqualTo("é\t\\u001b[2J\\u009b\\u000dx\r\n");
        assertThat(pipe.toString(UTF_8)).isEqualTo(record);
    }

    @Test
    void closedPipeEndsTheRun() throws IOException {
        OutputStream closed = OutputStream.nullOutputStream();
        closed.close();
        assertThatThrownBy(() -> print(closed, false, "a\n")).isInstanceOf(NodeFailure.class);
    }
}
