package io.tracklight.benchmarks.flink;

import io.tracklight.benchmarks.job.DetailedPosition;
import io.tracklight.benchmarks.job.Job;
import io.tracklight.benchmarks.job.Position;
import io.tracklight.benchmarks.job.PositionReader;
import java.io.IOException;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.connector.file.src.reader.SimpleStreamFormat;
import org.apache.flink.core.fs.FSDataInputStream;
import org.jspecify.annotations.Nullable;

/** Parses on the file source's fetcher thread, straight from bytes. */
final class PositionFormat extends SimpleStreamFormat<Position> {
    private final Job job;

    PositionFormat(Job job) {
        this.job = job;
    }

    @Override
    public Reader<Position> createReader(Configuration configuration, FSDataInputStream in) throws IOException {
        PositionReader positions = PositionReader.of(job, in);
        return new Reader<>() {
            @Override
            public @Nullable Position read() throws IOException {
                return positions.next();
            }

            @Override
            public void close() throws IOException {
                in.close();
            }
        };
    }

    /** The very class, so that the serializer need not tell subclasses apart. */
    @Override
    @SuppressWarnings("unchecked")
    public TypeInformation<Position> getProducedType() {
        Class<?> type = job.extraColumns() == 0 ? Position.class : DetailedPosition.class;
        return (TypeInformation<Position>) TypeInformation.of(type);
    }
}
