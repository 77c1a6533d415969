package io.tracklight.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.util.Arrays;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class RangeChannelTest {
    private final byte[] file = new byte[3 << 20];
    private int requests;

    private RangeChannel open(long claimedSize) {
        new SplittableRandom(1).nextBytes(file);
        return new RangeChannel(claimedSize, (offset, into) -> {
            requests++;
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
        assertThat(requests).isLessThanOrEqualTo(4);
    }

    private void assertReads(RangeChannel channel, int from, int length) throws IOException {
        byte[] read = Channels.newInputStream(channel.position(from)).readNBytes(length);
        assertThat(Arrays.equals(read, 0, read.length, file, from, from + length))
                .isTrue();
    }

    @Test
    void aFileThatHasShrunkEndsEarly() throws IOException {
        assertThat(open(2L * file.length).position(file.length).read(ByteBuffer.allocate(1)))
                .isEqualTo(-1);
    }
}
