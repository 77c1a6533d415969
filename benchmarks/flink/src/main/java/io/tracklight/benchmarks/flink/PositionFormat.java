package io.tracklight.benchmarks.flink;

import io.tracklight.benchmarks.job.Format;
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
    private final Format format;

    PositionFormat(Format format) {
        this.format = format;
    }

    @Override
    public Reader<Position> createReader(Configuration configuration, FSDataInputStream in) throws IOException {
        PositionReader positions = PositionReader.of(format, in);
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

    @Override
    public TypeInformation<Position> getProducedType() {
        return TypeInformation.of(Position.class);
    }
}
