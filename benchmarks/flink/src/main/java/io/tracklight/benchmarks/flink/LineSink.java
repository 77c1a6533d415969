package io.tracklight.benchmarks.flink;

import io.tracklight.benchmarks.job.Address;
import io.tracklight.benchmarks.job.EventWriter;
import io.tracklight.benchmarks.job.Job;
import io.tracklight.benchmarks.job.LineBuffer;
import java.io.IOException;
import java.io.Serializable;
import org.apache.flink.api.connector.sink2.Sink;
import org.apache.flink.api.connector.sink2.SinkWriter;
import org.apache.flink.api.connector.sink2.WriterInitContext;

/** Appends lines to one file or socket, at least once. Flink's own FileSink writes part files, so cannot use the null device. */
final class LineSink<T> implements Sink<T> {
    interface Encoder<T> extends Serializable {
        void write(EventWriter writer, T record) throws IOException;
    }

    private final Job job;
    private final Encoder<T> encoder;

    LineSink(Job job, Encoder<T> encoder) {
        this.job = job;
        this.encoder = encoder;
    }

    @Override
    public SinkWriter<T> createWriter(WriterInitContext initContext) throws IOException {
        boolean toSocket = Address.isSocket(job.output());
        LineBuffer out =
                toSocket ? new LineBuffer(new PromptSocket(Address.of(job.output()))) : new LineBuffer(job.output());
        EventWriter writer = EventWriter.of(job.outputFormat(), out);
        return new SinkWriter<>() {
            @Override
            public void write(T record, Context context) throws IOException {
                encoder.write(writer, record);
                if (toSocket) {
                    out.drain();
                }
            }

            @Override
            public void flush(boolean endOfInput) {
                out.drain();
            }

            @Override
            public void close() throws IOException {
                out.close();
            }
        };
    }
}
