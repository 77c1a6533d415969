package io.tracklight.keyed;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.tracklight.data.Bytes;
import io.tracklight.data.BytesReader;
import io.tracklight.data.TextColumn;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class KeyTableTest {
    private final KeyTable table = new KeyTable(2);

    @Test
    void slotsCountUpInTheOrderOfArrival() {
        assertThat(List.of(add("a"), add("b"), add("a"), add(""))).containsExactly(0, 1, 0, 2);
        assertThat(find(Arrays.asList("b", "c", null))).containsExactly(1, KeyTable.ABSENT, 2);
    }

    @Test
    void keysThatDifferOnlyInLengthOrInTheirLastByteAreApart() {
        List<String> keys = new ArrayList<>();
        for (int length = 0; length < 40; length++) {
            keys.add("\0".repeat(length));
            keys.add("\0".repeat(length) + "ÿ");
            keys.add("\0".repeat(length) + "þ");
        }
        keys.forEach(this::add);
        assertThat(find(keys)).isEqualTo(IntStream.range(0, keys.size()).toArray());
    }

    @Test
    void aRemovedKeysSlotIsUsedAgainAndStartsEmpty() {
        add("a");
        table.set(add("b"), 1, 42);
        add("c");
        table.remove(1);
        assertThat(table.next(0)).isEqualTo(2);
        assertThat(add("d")).isEqualTo(1);
        assertThat(table.get(1, 1)).isZero();
    }

    @Test
    void behavesLikeAMapUnderRandomAdditionsAndRemovals() {
        SplittableRandom random = new SplittableRandom(1);
        List<String> keys =
                IntStream.range(0, 5000).mapToObj(i -> "k".repeat(i % 30) + i).toList();
        Map<String, Integer> expected = new HashMap<>();
        for (int round = 0; round < 20; round++) {
            for (int step = 0; step < 4000; step++) {
                String key = keys.get(random.nextInt(keys.size()));
                int slot = add(key);
                if (random.nextInt(4) <= round % 3) {
                    table.remove(slot);
                    expected.remove(key);
                } else {
                    table.set(slot, 0, table.get(slot, 0) + 100);
                    expected.merge(key, 100, Integer::sum);
                }
            }
            int[] slots = find(keys);
            Map<String, Integer> found = new HashMap<>();
            for (int i = 0; i < slots.length; i++) {
                if (slots[i] != KeyTable.ABSENT) {
                    found.put(keys.get(i), (int) table.get(slots[i], 0));
                }
            }
            assertThat(found).isEqualTo(expected).hasSize(table.size());
            assertThat(saved()).isEqualTo(expected);
        }
    }

    @Test
    void findsEveryKeyOfALargeTableAndNoOther() {
        List<String> keys =
                IntStream.range(0, 400_000).mapToObj(i -> "veh-" + i).toList();
        keys.subList(0, 300_000).forEach(this::add);
        assertThat(find(keys))
                .isEqualTo(IntStream.range(0, keys.size())
                        .map(i -> i < 300_000 ? i : KeyTable.ABSENT)
                        .toArray());
    }

    private int add(String key) {
        byte[] bytes = key.getBytes(UTF_8);
        return table.add(bytes, 0, bytes.length);
    }

    private int[] find(List<String> keys) {
        int[] slots = new int[keys.size()];
        table.find(TextColumn.of(keys), slots);
        return slots;
    }

    private Map<String, Integer> saved() {
        Map<String, Bytes> entries = new HashMap<>();
        table.save(
                (key, from, length) -> entries.computeIfAbsent(new String(key, from, length, UTF_8), k -> new Bytes(0)),
                (slot, value) -> value.appendVarInt((int) table.get(slot, 0)));
        Map<String, Integer> values = new HashMap<>();
        entries.forEach((key, value) -> values.put(key, new BytesReader(value.toArray()).readVarInt()));
        return values;
    }
}
