package io.tracklight.connector.net;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tracklight.data.Batch;
import io.tracklight.node.Rejects;
import io.tracklight.node.Sender;
import io.tracklight.testkit.RecordingOutput;
import io.tracklight.testkit.RecordingTask;
import io.tracklight.testkit.contract.Lines;
import java.io.EOFException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ReconnectingTest {
    private final List<Object> taken = new ArrayList<>();
    private int connections;

    private final class Connection implements Sender {
        Connection() throws IOException {
            if (++connections == 2) {
                throw new IOException("too many connections");
            }
        }

        @Override
        public void send(Batch batch, Rejects rejects) throws IOException {
            for (int row = 0; row < batch.size(); row++) {
                int refused = row;
                if ("large".equals(batch.column(1).get(row))) {
                    throw new Reconnecting.TooLarge(row, each -> each == refused, "no", new EOFException());
                }
                taken.add(batch.column(0).get(row));
            }
        }

        @Override
        public void close() {}
    }

    @Test
    void batchGoesOnWhereItWasThoughTheNextConnectionIsTurnedAway() throws IOException {
        Sender.Factory senders = Reconnecting.over(task -> new Connection());
        Batch batch = Lines.batch("a,1", "b,large", "c,3", "d,large");
        RecordingOutput output = new RecordingOutput();

        try (Sender first = senders.open(new RecordingTask())) {
            assertThatThrownBy(() -> first.send(batch, output)).hasMessage("too many connections");
        }
        try (Sender second = senders.open(new RecordingTask())) {
            second.send(batch, output);
            second.sync(output);
        }

        assertThat(taken).containsExactly("a", "c");
        assertThat(output.rejected())
                .extracting(RecordingOutput.Rejected::place)
                .containsExactly("test line 2", "test line 4");
        assertThat(connections).isEqualTo(3);
    }
}
