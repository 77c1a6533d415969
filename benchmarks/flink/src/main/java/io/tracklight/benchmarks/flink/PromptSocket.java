package io.tracklight.benchmarks.flink;

import io.tracklight.benchmarks.job.Address;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.Socket;

/**
 * Sends at once, from a thread of its own, all that came during the last write. So a lone line waits for no timer, and a
 * busy stream does not pay a system call for each line.
 */
final class PromptSocket extends OutputStream {
    private final ByteArrayOutputStream waiting = new ByteArrayOutputStream();

    PromptSocket(Address address) throws IOException {
        Socket socket = new Socket(address.host(), address.port());
        socket.setTcpNoDelay(true);
        Thread sender = new Thread(() -> sendTo(socket), "socket sink");
        sender.setDaemon(true);
        sender.start();
    }

    @Override
    public void write(int b) {
        write(new byte[] {(byte) b}, 0, 1);
    }

    @Override
    public synchronized void write(byte[] bytes, int start, int length) {
        waiting.write(bytes, start, length);
        notifyAll();
    }

    private void sendTo(Socket socket) {
        try (socket) {
            while (socket.isConnected()) {
                socket.getOutputStream().write(take());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private synchronized byte[] take() throws InterruptedIOException {
        try {
            while (waiting.size() == 0) {
                wait();
            }
        } catch (InterruptedException e) {
            throw new InterruptedIOException(e.toString());
        }
        byte[] bytes = waiting.toByteArray();
        waiting.reset();
        return bytes;
    }
}
