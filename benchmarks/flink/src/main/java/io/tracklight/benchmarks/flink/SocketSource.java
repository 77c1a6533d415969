package io.tracklight.benchmarks.flink;

import io.tracklight.benchmarks.job.Address;
import io.tracklight.benchmarks.job.Job;
import io.tracklight.benchmarks.job.Position;
import io.tracklight.benchmarks.job.PositionReader;
import java.io.IOException;
import java.net.Socket;
import org.apache.flink.streaming.api.functions.source.legacy.SourceFunction;

/** Works as Flink's {@code socketTextStream} does, on the thread that reads, but parses straight from bytes. */
@SuppressWarnings("deprecation")
final class SocketSource implements SourceFunction<Position> {
    private final Job job;

    SocketSource(Job job) {
        this.job = job;
    }

    @Override
    public void run(SourceContext<Position> context) throws IOException {
        Address address = Address.of(job.input());
        try (Socket socket = new Socket(address.host(), address.port())) {
            PositionReader positions = PositionReader.of(job, socket.getInputStream());
            for (Position position = positions.next(); position != null; position = positions.next()) {
                synchronized (context.getCheckpointLock()) {
                    context.collect(position);
                }
            }
        }
    }

    /** The job is never cancelled: its process is ended. */
    @Override
    public void cancel() {}
}
