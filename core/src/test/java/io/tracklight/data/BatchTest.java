package io.tracklight.data;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.HexFormat;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class BatchTest {
    private final SplittableRandom random = new SplittableRandom(3);

    /** Each row's place, and each of its three values, is its number. */
    private static Batch numbered(Source source, int size) {
        Origins.Builder origins = new Origins.Builder(size, 0);
        IntStream.range(0, size).forEach(row -> origins.add(source, row, 0, 0, new byte[0], 0, 0));
        Column numbers = new LongColumn(LongStream.range(0, size).toArray(), null, size);
        return new Batch(new Column[] {numbers, numbers, numbers}, origins.build());
    }

    @Test
    void rowsStayWholeWhicheverColumnsAreReadBetweenSelections() {
        for (int round = 0; round < 200; round++) {
            Batch batch = numbered(Source.of("test", "line"), 20);
            int[] expected = IntStream.range(0, 20).toArray();
            for (int step = 0; step < 5; step++) {
                int[] before = expected;
                int[] rows = random.ints(25, 0, batch.size()).toArray();
                int count = random.nextInt(1, rows.length);
                batch = batch.select(rows, count).project(new int[] {2, 0, 1});
                expected = Arrays.stream(rows, 0, count).map(row -> before[row]).toArray();
                Arrays.fill(rows, 0);
                batch.column(random.nextInt(3));
            }

            for (int row = 0; row < expected.length; row++) {
                assertThat(batch.origin(row)).isEqualTo(expected[row]);
                for (int column = 0; column < 3; column++) {
                    assertThat(batch.column(column).get(row)).isEqualTo((long) expected[row]);
                }
            }
        }
    }

    @Test
    void anEventIdStartsWithItsSourceInHexadecimalAndItsPlace() {
        for (long identity : random.longs(100).toArray()) {
            assertThat(numbered(new Source(identity, "line"), 13).eventId(12))
                    .matches(HexFormat.of().toHexDigits(identity) + "-12-[0-9a-f]{16}");
        }
    }
}
