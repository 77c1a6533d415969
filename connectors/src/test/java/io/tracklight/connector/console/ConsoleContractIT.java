package io.tracklight.connector.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tracklight.node.SenderType;
import io.tracklight.testkit.contract.Downstream;
import io.tracklight.testkit.contract.SenderContract;
import io.tracklight.testkit.net.Link;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Assumptions;

class ConsoleContractIT extends SenderContract {
    /** Stands in for standard output, whose reader can stop reading. */
    private static final class Pipe extends OutputStream implements Downstream, Link {
        private final PrintStream standard = System.out;
        private final ByteArrayOutputStream read = new ByteArrayOutputStream();
        private boolean stalled;

        @Override
        public void write(int value) throws IOException {
            write(new byte[] {(byte) value}, 0, 1);
        }

        @Override
        public synchronized void write(byte[] bytes, int from, int length) throws IOException {
            try {
                while (stalled) {
                    wait();
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new InterruptedIOException();
            }
            read.write(bytes, from, length);
        }

        @Override
        public String keys() {
            return "'formatter': {'className': 'CSVFormatter'}";
        }

        @Override
        public Optional<Link> link() {
            return Optional.of(this);
        }

        @Override
        public List<String> received() {
            return read.toString(UTF_8).lines().toList();
        }

        @Override
        public void cut() {
            Assumptions.abort("a closed pipe never comes back, and ends the run");
        }

        @Override
        public synchronized void stall() {
            stalled = true;
        }

        @Override
        public synchronized void restore() {
            stalled = false;
            notifyAll();
        }

        @Override
        public long bytesPassed() {
            return read.size();
        }

        @Override
        public void close() {
            restore();
            System.setOut(standard);
        }
    }

    @Override
    protected SenderType type() {
        return new ConsoleSender();
    }

    @Override
    protected Downstream downstream(Path folder) {
        Pipe pipe = new Pipe();
        System.setOut(new PrintStream(pipe, false, UTF_8));
        return pipe;
    }
}
