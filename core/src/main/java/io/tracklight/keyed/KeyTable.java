package io.tracklight.keyed;

import io.tracklight.data.Bytes;
import io.tracklight.data.Hash;
import io.tracklight.data.TextColumn;
import io.tracklight.node.Stateful;
import java.util.Arrays;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Gives each key a slot: a small number that stays its own until it is removed, and is then used again. A slot holds a
 * fixed number of 64-bit words, 0 at first, beside its key, so that one cache line serves both. For one thread.
 *
 * <p>A key takes 16 bytes, 8 for each word and 6 to 13 in the hash table; one of more than 15 bytes takes its length
 * too. Slots depend on the order of additions and removals alone.
 */
public final class KeyTable {
    public static final int ABSENT = -1;

    /** Writes what a slot holds into a checkpoint. */
    @FunctionalInterface
    public interface ValueWriter {
        void write(int slot, Bytes value);
    }

    // A slot starts with two words, the head and the tail. A short key fills them, with its length in the top byte. A
    // long key has its hash in the head, and LONG_KEY with its place among longKeys in the tail. A free slot has the
    // next free one in the head.
    private static final int KEY_WORDS = 2;
    private static final int MAX_SHORT_KEY = 15;
    private static final long LONG_KEY = Long.MIN_VALUE;
    private static final long FREE = Long.MAX_VALUE;

    // Slots lie in pages, so that growing never copies them.
    private static final int PAGE_BITS = 10;
    private static final int PAGE_MASK = (1 << PAGE_BITS) - 1;

    private final int stride;
    // Keys come from outside, so nobody may know which of them collide.
    private final long headSeed;
    private final long tailSeed;
    private final byte[] shortKey = new byte[16];
    private final long[] oneKey = new long[KEY_WORDS];

    /** Linear probing. 0 when empty, else the slot plus 1 under the mask and the rest of the key's hash above it. */
    private int[] buckets = new int[64];

    private long[][] pages = new long[4][];
    private Bytes longKeys = new Bytes(0);
    private int removedKeyBytes;
    private int slotLimit;
    private int firstFree = ABSENT;
    private int size;

    private long[] batchKeys = new long[0];
    private int[] batchHashes = new int[0];

    @SuppressWarnings("unused") // Keeps the compiler from dropping loads that only warm the cache.
    private long warmed;

    /** A table whose slots hold that many words. */
    public KeyTable(int words) {
        stride = KEY_WORDS + words;
        headSeed = ThreadLocalRandom.current().nextLong();
        tailSeed = ThreadLocalRandom.current().nextLong();
    }

    private KeyTable(KeyTable shared) {
        stride = shared.stride;
        headSeed = shared.headSeed;
        tailSeed = shared.tailSeed;
        buckets = shared.buckets;
        pages = shared.pages;
        longKeys = shared.longKeys;
    }

    /** As {@link #find}, for any number of threads at once, in a table that no longer changes. */
    public void findShared(TextColumn keys, int[] slots) {
        new KeyTable(this).find(keys, slots);
    }

    public int size() {
        return size;
    }

    public long get(int slot, int word) {
        return page(slot)[offset(slot) + KEY_WORDS + word];
    }

    public void set(int slot, int word, long value) {
        page(slot)[offset(slot) + KEY_WORDS + word] = value;
    }

    /** The first slot in use after that one, or {@link #ABSENT}, which is also where a walk starts. */
    public int next(int after) {
        for (int slot = after + 1; slot < slotLimit; slot++) {
            if (tail(slot) != FREE) {
                return slot;
            }
        }
        return ABSENT;
    }

    /**
     * Finds each row's slot, or {@link #ABSENT}; a null key counts as the empty one. Each step is done for all rows
     * before the next, so that their cache misses overlap.
     */
    public void find(TextColumn keys, int[] slots) {
        int count = keys.size();
        if (batchHashes.length < count) {
            batchHashes = new int[count];
            batchKeys = new long[KEY_WORDS * count];
        }
        long[] packed = batchKeys;
        int[] hashes = batchHashes;
        for (int row = 0; row < count; row++) {
            pack(keys.bytes(), Math.max(0, keys.start(row)), Math.max(0, keys.length(row)), packed, 2 * row);
            hashes[row] = hash(packed[2 * row], packed[2 * row + 1]);
        }
        int mask = buckets.length - 1;
        long loaded = 0;
        for (int row = 0; row < count; row++) {
            loaded += buckets[hashes[row] & mask];
        }
        for (int row = 0; row < count; row++) {
            slots[row] = slotIn(nextMatch(hashes[row], hashes[row]));
        }
        for (int row = 0; row < count; row++) {
            int slot = slots[row];
            if (slot != ABSENT) {
                loaded += head(slot) + page(slot)[offset(slot) + stride - 1];
            }
        }
        warmed = loaded;
        for (int row = 0; row < count; row++) {
            long head = packed[2 * row];
            long tail = packed[2 * row + 1];
            if (slots[row] != ABSENT && !holds(slots[row], head, tail, keys.bytes(), keys.start(row))) {
                slots[row] = slotIn(bucketOf(head, tail, keys.bytes(), keys.start(row)));
            }
        }
    }

    /** The key's slot, which is made if there is none. */
    public int add(byte[] key, int from, int length) {
        if (size >= buckets.length / 8 * 5) {
            grow();
        }
        pack(key, from, length, oneKey, 0);
        long head = oneKey[0];
        long tail = oneKey[1];
        int bucket = bucketOf(head, tail, key, from);
        if (buckets[bucket] != 0) {
            return slotIn(bucket);
        }
        int slot = takeSlot();
        page(slot)[offset(slot)] = head;
        page(slot)[offset(slot) + 1] = tail < 0 ? storeLongKey(key, from, length) : tail;
        occupy(bucket, slot);
        size++;
        return slot;
    }

    /** Forgets the key of a slot that is in use. A walk with {@link #next} may go on from it. */
    public void remove(int slot) {
        int mask = buckets.length - 1;
        int gap = hashOf(slot) & mask;
        while (slotIn(gap) != slot) {
            gap = (gap + 1) & mask;
        }
        // Later keys of the run move up, so that removals leave no marks to slow the search.
        for (int bucket = (gap + 1) & mask; buckets[bucket] != 0; bucket = (bucket + 1) & mask) {
            if (((bucket - hashOf(slotIn(bucket))) & mask) >= ((bucket - gap) & mask)) {
                buckets[gap] = buckets[bucket];
                gap = bucket;
            }
        }
        buckets[gap] = 0;
        long tail = tail(slot);
        Arrays.fill(page(slot), offset(slot), offset(slot) + stride, 0);
        page(slot)[offset(slot)] = firstFree;
        page(slot)[offset(slot) + 1] = FREE;
        firstFree = slot;
        size--;
        if (tail < 0) {
            removedKeyBytes += Integer.BYTES + longKeyLength(tail);
            if (removedKeyBytes > longKeys.size() / 2 + slotLimit) {
                compactLongKeys();
            }
        }
    }

    /** Writes one entry for each key. */
    public void save(Stateful.Entries entries, ValueWriter values) {
        Bytes key = new Bytes(16);
        for (int slot = next(ABSENT); slot != ABSENT; slot = next(slot)) {
            copyKey(slot, key);
            values.write(slot, entries.add(key.array(), 0, key.size()));
        }
    }

    /** Replaces the buffer's content with the key of a slot that is in use. */
    public void copyKey(int slot, Bytes key) {
        key.resize(0);
        long tail = tail(slot);
        if (tail < 0) {
            key.append(longKeys.array(), longKeyStart(tail), longKeyLength(tail));
        } else {
            key.appendLong(head(slot));
            key.appendLong(tail);
            key.resize((int) (tail >>> 56));
        }
    }

    /** Makes the head and tail to search for. The tail of a long key has its length, as it has no place yet. */
    private void pack(byte[] key, int from, int length, long[] packed, int at) {
        if (length > MAX_SHORT_KEY) {
            packed[at] = Hash.of(key, from, length);
            packed[at + 1] = LONG_KEY | length;
            return;
        }
        byte[] bytes = key;
        int start = from;
        if (key.length - from < shortKey.length) {
            System.arraycopy(key, from, shortKey, 0, length);
            bytes = shortKey;
            start = 0;
        }
        long partial = (1L << (8 * (length & 7))) - 1;
        long fillsHead = -(length >> 3);
        packed[at] = Bytes.longAt(bytes, start) & (partial | fillsHead);
        packed[at + 1] = (Bytes.longAt(bytes, start + 8) & partial & fillsHead) | (long) length << 56;
    }

    private int hash(long head, long tail) {
        long left = head ^ headSeed;
        long right = Math.max(tail, -1) ^ tailSeed;
        long folded = left * right ^ Math.multiplyHigh(left, right);
        return (int) (((folded ^ folded >>> 32) * 0x9E3779B97F4A7C15L) >>> 32);
    }

    private int hashOf(int slot) {
        return hash(head(slot), tail(slot));
    }

    /** The bucket that has the key, or the empty one where it belongs. */
    private int bucketOf(long head, long tail, byte[] key, int from) {
        int hash = hash(head, tail);
        int bucket = nextMatch(hash, hash);
        while (buckets[bucket] != 0 && !holds(slotIn(bucket), head, tail, key, from)) {
            bucket = nextMatch(hash, bucket + 1);
        }
        return bucket;
    }

    /** The first bucket from that one on that is empty or may be of a key with this hash. */
    private int nextMatch(int hash, int from) {
        int mask = buckets.length - 1;
        int bucket = from & mask;
        while (((buckets[bucket] ^ hash) & ~mask) != 0 && buckets[bucket] != 0) {
            bucket = (bucket + 1) & mask;
        }
        return bucket;
    }

    private boolean holds(int slot, long head, long tail, byte[] key, int from) {
        if (head(slot) != head) {
            return false;
        }
        long stored = tail(slot);
        if (tail >= 0 || stored >= 0) {
            return stored == tail;
        }
        int start = longKeyStart(stored);
        return Arrays.equals(longKeys.array(), start, start + longKeyLength(stored), key, from, from + (int) tail);
    }

    private int slotIn(int bucket) {
        return (buckets[bucket] & (buckets.length - 1)) - 1;
    }

    private void occupy(int bucket, int slot) {
        buckets[bucket] = (hashOf(slot) & -buckets.length) | (slot + 1);
    }

    private void grow() {
        buckets = new int[Math.multiplyExact(buckets.length, 2)];
        int mask = buckets.length - 1;
        for (int slot = next(ABSENT); slot != ABSENT; slot = next(slot)) {
            int bucket = hashOf(slot) & mask;
            while (buckets[bucket] != 0) {
                bucket = (bucket + 1) & mask;
            }
            occupy(bucket, slot);
        }
    }

    private int takeSlot() {
        if (firstFree != ABSENT) {
            int slot = firstFree;
            firstFree = (int) head(slot);
            return slot;
        }
        if ((slotLimit & PAGE_MASK) == 0) {
            int page = slotLimit >>> PAGE_BITS;
            if (page == pages.length) {
                pages = Arrays.copyOf(pages, 2 * page);
            }
            pages[page] = new long[stride << PAGE_BITS];
        }
        return slotLimit++;
    }

    private long storeLongKey(byte[] key, int from, int length) {
        longKeys.appendBlock(key, from, length);
        return LONG_KEY | (longKeys.size() - length);
    }

    private void compactLongKeys() {
        byte[] old = longKeys.array();
        longKeys = new Bytes(longKeys.size() - removedKeyBytes);
        removedKeyBytes = 0;
        for (int slot = next(ABSENT); slot != ABSENT; slot = next(slot)) {
            if (tail(slot) < 0) {
                int start = longKeyStart(tail(slot));
                page(slot)[offset(slot) + 1] = storeLongKey(old, start, Bytes.intAt(old, start - Integer.BYTES));
            }
        }
    }

    private static int longKeyStart(long tail) {
        return (int) tail;
    }

    private int longKeyLength(long tail) {
        return Bytes.intAt(longKeys.array(), longKeyStart(tail) - Integer.BYTES);
    }

    private long head(int slot) {
        return page(slot)[offset(slot)];
    }

    private long tail(int slot) {
        return page(slot)[offset(slot) + 1];
    }

    private long[] page(int slot) {
        return pages[slot >>> PAGE_BITS];
    }

    private int offset(int slot) {
        return (slot & PAGE_MASK) * stride;
    }
}
