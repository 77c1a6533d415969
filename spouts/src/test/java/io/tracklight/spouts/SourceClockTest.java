package io.tracklight.spouts;

import static org.assertj.core.api.Assertions.assertThat;

import io.tracklight.data.Batch;
import io.tracklight.data.Column;
import io.tracklight.data.FeatureType;
import io.tracklight.data.Field;
import io.tracklight.data.FieldType;
import io.tracklight.data.LongColumn;
import io.tracklight.data.Origins;
import io.tracklight.data.Role;
import io.tracklight.data.Schema;
import io.tracklight.data.Source;
import io.tracklight.data.TimeRules;
import io.tracklight.time.EventTimes;
import io.tracklight.time.SourceClock;
import java.io.IOException;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class SourceClockTest implements SourceClock.Log {
    private static final long SECOND = 1_000_000;
    private static final Schema SCHEMA = new Schema(
            List.of(new Field("time", FieldType.DATETIME)),
            Map.of(Role.TIME, 0),
            FeatureType.TABULAR,
            4326,
            new TimeRules(null, ZoneOffset.UTC, Duration.ofMinutes(10), Duration.ofSeconds(5)));

    private final Map<Long, byte[]> log = new HashMap<>();
    private SourceClock clock = new SourceClock(SCHEMA, 0, List.of(), this);

    @Override
    public byte[] read(long partition) {
        return log.getOrDefault(partition, new byte[0]);
    }

    @Override
    public void write(long partition, byte[] advances) {
        log.put(partition, advances);
    }

    /** The records' watermarks; all in seconds. */
    private List<Long> stamp(long partition, long nowMillis, long... seconds) throws IOException {
        Origins.Builder origins = new Origins.Builder(1, 0);
        for (int i = 0; i < seconds.length; i++) {
            origins.add(new Source(partition, ""), i, 0, 1_000_000, new byte[0], 0, 0);
        }
        long[] times = LongStream.of(seconds).map(time -> time * SECOND).toArray();
        Batch batch = new Batch(new Column[] {new LongColumn(times, null, times.length)}, origins.build());
        Batch stamped = clock.stamp(batch, true, nowMillis);
        return IntStream.range(0, times.length)
                .mapToObj(row -> stamped.watermark(row) / SECOND)
                .toList();
    }

    @Test
    void theWatermarkTrailsTheLatestTimeAndIgnoresTheFarFuture() throws IOException {
        assertThat(stamp(1, 0, 100, 90, 99_999, 110)).containsExactly(95L, 95L, 95L, 105L);
    }

    @Test
    void aPartitionWithABacklogHoldsTimeBackAndAQuietOneDoesNot() throws IOException {
        stamp(1, 0, 100);
        clock.polled(Map.of(1L, true, 2L, true), 0);
        clock.polled(Map.of(1L, true, 2L, true), 5000);
        assertThat(clock.watermark()).isEqualTo(EventTimes.NEVER);

        clock.polled(Map.of(1L, true, 2L, false), 7000);

        assertThat(clock.watermark()).isEqualTo(95 * SECOND);
        assertThat(clock.isQuiet()).isFalse();
    }

    @Test
    void atTheEndOfInputTimeReachesTheLatestRecordAlsoAfterARestart() throws IOException {
        stamp(1, 0, 100);
        stamp(2, 0, 200);
        for (int run = 0; run < 2; run++) {
            clock = new SourceClock(SCHEMA, 0, List.of(clock.save()), this);
            clock.polled(Map.of(1L, true, 2L, true), 0);

            clock.end();

            assertThat(clock.watermark()).isEqualTo(200 * SECOND);
            assertThat(clock.isQuiet()).isTrue();
        }
    }

    @Test
    void aReplayMakesTheClocksAdvancesAtTheSamePlace() throws IOException {
        stamp(1, 0, 100);
        byte[] checkpoint = clock.save();
        stamp(1, 0, 101);
        clock.polled(Map.of(1L, false), 31_000);
        assertThat(clock.isQuiet()).isTrue();
        assertThat(stamp(1, 31_000, 102, 140)).containsExactly(126L, 135L);

        clock = new SourceClock(SCHEMA, 3, List.of(checkpoint), this);

        assertThat(stamp(1, 90_000, 101, 102, 140)).containsExactly(96L, 126L, 135L);
    }
}
