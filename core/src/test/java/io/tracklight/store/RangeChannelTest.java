package io.tracklight.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class RangeChannelTest {
    private final byte[] file = new byte[3 << 20];
    private final AtomicInteger requests = new AtomicInteger();

    private RangeChannel open(long claimedSize) {
        new SplittableRandom(1).nextBytes(file);
        return new RangeChannel(claimedSize, (offset, into) -> {
            requests.incrementAndGet();
            int count = (int) Math.max(0, Math.min(into.length, file.length - offset));
            System.arraycopy(file, (int) Math.min(offset, file.length), into, 0, count);
            return count;
        });
    }

    @Test
    void readingOnAndLookingBackTakesFewRequests() throws IOException {
        RangeChannel channel = open(file.length);
        for (int at = 256; at + 60_000 < file.length; at += 60_000) {
            assertReads(channel, at, 60_000);
            assertReads(channel, at - 256, 256);
        }
        assertThat(requests).hasValueLessThanOrEqualTo(4);
    }

    private void assertReads(RangeChannel channel, int from, int length) throws IOException {
        byte[] read = Channels.newInputStream(channel.position(from)).readNBytes(length);
        assertThat(Arrays.equals(read, 0, read.length, file, from, from + length))
                .isTrue();
    }

    @Test
    void aLargeFileComesOutWholeWhileRangesAreFetchedAhead() throws IOException {
        byte[] large = new byte[40 << 20];
        new SplittableRandom(2).nextBytes(large);
        RangeChannel channel = new RangeChannel(large.length, (offset, into) -> {
            System.arraycopy(large, (int) offset, into, 0, into.length);
            return into.length;
        });

        assertThat(Arrays.equals(Channels.newInputStream(channel).readAllBytes(), large))
                .isTrue();
    }

    @Test
    void aFileThatIsKnownToBeUnchangedIsFetchedOnceInAlignedRanges() throws IOException {
        byte[] large = new byte[20 << 20];
        new SplittableRandom(2).nextBytes(large);
        List<Long> offsets = new CopyOnWriteArrayList<>();
        RangeChannel channel = new RangeChannel(large.length, new RangeChannel.Ranges() {
            @Override
            public int read(long offset, byte[] into) {
                readIfUnchanged(offset, into, 0);
                return into.length;
            }

            @Override
            public boolean readIfUnchanged(long offset, byte[] into, int at) {
                offsets.add(offset >> 10);
                System.arraycopy(large, (int) offset, into, at, into.length - at);
                return true;
            }
        });

        InputStream in = Channels.newInputStream(channel);
        for (int at = 0; at + 100_000 < large.length; at += 60_000) {
            channel.position(at);
            assertThat(Arrays.equals(in.readNBytes(100_000), 0, 100_000, large, at, at + 100_000))
                    .isTrue();
        }
        assertThat(offsets).containsExactly(0L, 512L, 2560L, 8192L, 16_384L);
    }

    @Test
    void aRangeThatFailsAheadFailsTheReadThatNeedsItAndIsFetchedAgain() throws IOException {
        RangeChannel channel = new RangeChannel(file.length, (offset, into) -> {
            if (requests.incrementAndGet() == 3) {
                throw new IOException("the server has gone");
            }
            return into.length;
        });

        assertThatIOException()
                .isThrownBy(() -> Channels.newInputStream(channel).readAllBytes())
                .withMessage("the server has gone");
        assertThat(channel.position()).isGreaterThan(2 << 20);
        long rest = file.length - channel.position();
        assertThat(Channels.newInputStream(channel).readAllBytes()).hasSize((int) rest);
    }

    @Test
    void aFileThatHasShrunkEndsEarly() throws IOException {
        assertThat(open(2L * file.length).position(file.length).read(ByteBuffer.allocate(1)))
                .isEqualTo(-1);
    }
}
