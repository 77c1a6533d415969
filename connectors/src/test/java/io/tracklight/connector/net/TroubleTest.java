package io.tracklight.connector.net;

import static org.assertj.core.api.Assertions.assertThat;

import com.rabbitmq.client.AlreadyClosedException;
import com.rabbitmq.client.ShutdownSignalException;
import io.tracklight.net.Trouble;
import java.io.EOFException;
import java.io.IOException;
import java.net.ConnectException;
import java.net.SocketException;
import java.nio.BufferUnderflowException;
import java.util.concurrent.TimeoutException;
import javax.net.ssl.SSLHandshakeException;
import org.junit.jupiter.api.Test;

class TroubleTest {
    @Test
    void deepestCauseGivesTheWords() {
        assertThat(Trouble.of(new IOException("send failed", new SocketException("Broken pipe"))))
                .isEqualTo("Broken pipe");
    }

    /** It quotes the cause, and drops it. */
    private static Exception closedRabbitChannel(Exception cause) {
        ShutdownSignalException signal = new ShutdownSignalException(true, false, null, null);
        signal.initCause(cause);
        return new AlreadyClosedException(signal);
    }

    @Test
    void causeThatALibraryOnlyQuotesGivesTheWordsWithoutItsClass() {
        assertThat(Trouble.of(closedRabbitChannel(new SocketException("Connection reset"))))
                .isEqualTo("Connection reset");
    }

    @Test
    void causeWithNoMessageIsPutIntoWords() {
        assertThat(Trouble.of(closedRabbitChannel(new EOFException()))).isEqualTo("it closed the connection");
        assertThat(Trouble.of(new IOException("no reply", new TimeoutException())))
                .isEqualTo("it did not answer in time");
        assertThat(Trouble.of(new BufferUnderflowException())).isEqualTo("buffer underflow");
    }

    @Test
    void addressThatGotAsFarAsTlsCountsBeforeOneThatRefused() {
        IOException first = new ConnectException("Failed to connect to localhost/[::1]:443");
        first.addSuppressed(new SSLHandshakeException("no cipher in common"));

        assertThat(Trouble.of(first)).isEqualTo("TLS failed: no cipher in common");
    }
}
