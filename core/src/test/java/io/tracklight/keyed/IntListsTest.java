package io.tracklight.keyed;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class IntListsTest {
    private final IntLists lists = new IntLists();

    @Test
    void listsKeepTheirValuesWhileOthersAreReplaced() {
        SplittableRandom random = new SplittableRandom(1);
        long[] handles = new long[50];
        int[][] expected = new int[50][0];
        for (int step = 0; step < 5000; step++) {
            int list = random.nextInt(handles.length);
            long handle = handles[list];
            assertThat(IntStream.range(0, IntLists.size(handle))
                            .map(i -> lists.get(handle, i))
                            .toArray())
                    .isEqualTo(expected[list]);
            expected[list] = random.ints(random.nextInt(12)).toArray();
            handles[list] = lists.replace(handle, expected[list], 0, expected[list].length);
        }
    }

    @Test
    void theRoomOfAListIsUsedAgain() {
        long first = lists.replace(IntLists.EMPTY, new int[] {1, 2, 3}, 0, 3);
        assertThat(lists.replace(first, new int[0], 0, 0)).isEqualTo(IntLists.EMPTY);
        assertThat(lists.replace(IntLists.EMPTY, new int[] {4, 5, 6}, 0, 3)).isEqualTo(first);
    }
}
