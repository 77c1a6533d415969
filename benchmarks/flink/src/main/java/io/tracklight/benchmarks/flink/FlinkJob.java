package io.tracklight.benchmarks.flink;

import io.tracklight.benchmarks.job.Address;
import io.tracklight.benchmarks.job.FenceEvent;
import io.tracklight.benchmarks.job.Job;
import io.tracklight.benchmarks.job.Position;
import io.tracklight.benchmarks.job.WindowSummary;
import java.time.Duration;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.JobManagerOptions;
import org.apache.flink.configuration.PipelineOptions;
import org.apache.flink.configuration.RestOptions;
import org.apache.flink.configuration.RestartStrategyOptions;
import org.apache.flink.configuration.StateBackendOptions;
import org.apache.flink.configuration.TaskManagerOptions;
import org.apache.flink.connector.file.src.FileSource;
import org.apache.flink.core.fs.Path;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.KeyedStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.windowing.assigners.TumblingEventTimeWindows;

/** One reader for a file or partition, which keeps each object's order, then the keyed steps and the sink at the job's parallelism. */
public final class FlinkJob {
    private static final String LOOPBACK = "127.0.0.1";

    private FlinkJob() {}

    public static void main(String[] arguments) throws Exception {
        Job job = Job.fromArguments(arguments);
        StreamExecutionEnvironment flink =
                StreamExecutionEnvironment.createLocalEnvironment(job.parallelism(), configuration(job));
        if (Address.isSocket(job.input())) {
            flink.setBufferTimeout(1);
        }
        DataStream<Position> positions = source(flink, job);
        int readers = positions.getParallelism();
        String fences = job.fences();
        if (job.windowed()) {
            byId(statelessSteps(positions, job.extraPairs(), readers))
                    .window(TumblingEventTimeWindows.of(Duration.ofMillis(Job.WINDOW_MILLIS)))
                    .aggregate(new MinuteSummary(), new MinuteSummary.Label())
                    .sinkTo(new LineSink<WindowSummary>(job, (writer, summary) -> writer.write(summary)));
        } else if (fences == null) {
            // With no state, a shuffle pays only where it spreads the work.
            DataStream<Position> spread = job.parallelism() == 1 ? positions : byId(positions);
            statelessSteps(spread, job.extraPairs(), job.parallelism())
                    .sinkTo(new LineSink<Position>(job, (writer, position) -> writer.write(position, null)));
        } else {
            byId(statelessSteps(positions, job.extraPairs(), readers))
                    .flatMap(new Geofence(fences, job.changesOnly()), TypeInformation.of(FenceEvent.class))
                    .sinkTo(
                            Address.isKafka(job.output())
                                    ? KafkaEnds.sink(Address.of(job.output()), job.outputFormat())
                                    : new LineSink<FenceEvent>(
                                            job, (writer, event) -> writer.write(event.position, event)));
        }
        flink.execute(Job.NAME);
        // Leaving at once spares the job the embedded cluster's orderly shutdown.
        Runtime.getRuntime().halt(0);
    }

    @SuppressWarnings("deprecation") // The older kind of source has no hand-over between threads to delay a record.
    private static DataStream<Position> source(StreamExecutionEnvironment flink, Job job) {
        if (Address.isSocket(job.input())) {
            return flink.addSource(new SocketSource(job));
        }
        WatermarkStrategy<Position> time = job.windowed()
                ? WatermarkStrategy.<Position>forMonotonousTimestamps()
                        .withTimestampAssigner((position, none) -> 1000 * position.epochSecond)
                : WatermarkStrategy.noWatermarks();
        if (Address.isKafka(job.input())) {
            return flink.fromSource(KafkaEnds.source(Address.of(job.input())), time, "positions");
        }
        FileSource<Position> file = FileSource.forRecordStreamFormat(new PositionFormat(job), new Path(job.input()))
                .build();
        return flink.fromSource(file, time, "positions").setParallelism(1);
    }

    private static KeyedStream<Position, String> byId(DataStream<Position> positions) {
        return positions.keyBy(position -> position.id, Types.STRING);
    }

    private static DataStream<Position> statelessSteps(DataStream<Position> input, int extraPairs, int parallelism) {
        DataStream<Position> stream = input.filter(position -> position.speed > 5)
                .setParallelism(parallelism)
                .map(position -> withKmh(position, position.speed * 3.6), input.getType())
                .setParallelism(parallelism);
        for (int pair = 1; pair <= extraPairs; pair++) {
            int n = pair;
            stream = stream.filter(position -> position.heading != n)
                    .setParallelism(parallelism)
                    .map(position -> withKmh(position, position.kmh * 0.5 + n), input.getType())
                    .setParallelism(parallelism);
        }
        return stream;
    }

    private static Position withKmh(Position position, double kmh) {
        position.kmh = kmh;
        return position;
    }

    private static Configuration configuration(Job job) {
        return new Configuration()
                .set(PipelineOptions.OBJECT_REUSE, true)
                // Fails the job where a type would fall back on Kryo.
                .set(PipelineOptions.GENERIC_TYPES, false)
                .set(StateBackendOptions.STATE_BACKEND, "hashmap")
                .set(CheckpointingOptions.CHECKPOINTING_INTERVAL, Duration.ofMillis(Job.CHECKPOINT_MILLIS))
                .set(CheckpointingOptions.CHECKPOINT_STORAGE, "filesystem")
                .set(CheckpointingOptions.CHECKPOINTS_DIRECTORY, "file://" + job.scratch() + "/checkpoints")
                .set(RestartStrategyOptions.RESTART_STRATEGY, "none")
                .set(JobManagerOptions.ADDRESS, LOOPBACK)
                .set(JobManagerOptions.BIND_HOST, LOOPBACK)
                .set(TaskManagerOptions.HOST, LOOPBACK)
                .set(TaskManagerOptions.BIND_HOST, LOOPBACK)
                .set(RestOptions.ADDRESS, LOOPBACK)
                .set(RestOptions.BIND_ADDRESS, LOOPBACK)
                .set(RestOptions.BIND_PORT, "0");
    }
}
