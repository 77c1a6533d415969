package io.tracklight.connector.net;

import static org.assertj.core.api.Assertions.assertThat;

import com.rabbitmq.client.AlreadyClosedException;
import com.rabbitmq.client.ShutdownSignalException;
import java.io.IOException;
import java.net.SocketException;
import org.junit.jupiter.api.Test;

class TroubleTest {
    @Test
    void deepestCauseGivesTheWords() {
        assertThat(Trouble.of(new IOException("send failed", new SocketException("Broken pipe"))))
                .isEqualTo("Broken pipe");
    }

    @Test
    void causeThatALibraryOnlyQuotesGivesTheWordsWithoutItsClass() {
        ShutdownSignalException signal = new ShutdownSignalException(true, false, null, null);
        signal.initCause(new SocketException("Connection reset"));

        assertThat(Trouble.of(new AlreadyClosedException(signal))).isEqualTo("Connection reset");
    }
}
