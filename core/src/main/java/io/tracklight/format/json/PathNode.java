package io.tracklight.format.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tracklight.data.Bytes;
import io.tracklight.format.Words;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A tree of the paths that a model wants from a record. It finds a member by the bytes of its key. For one thread. */
final class PathNode {
    /** Input with ever new keys must not fill the memory. */
    private static final int LARGEST_TABLE = 4096;

    private static final int LONGEST_KEPT_KEY = 256;

    /** A key as it stood in the input, with its first and last eight bytes, and the node that it leads to. */
    private static final class SeenKey {
        final byte[] text;
        final long head;
        final long tail;
        final @Nullable PathNode node;

        SeenKey(byte[] text, long head, long tail, @Nullable PathNode node) {
            this.text = text;
            this.head = head;
            this.tail = tail;
            this.node = node;
        }
    }

    /** Where the scanner notes the value at this path, or -1. */
    int slot = -1;

    /** Whether an array at this path may hold the records. */
    boolean holdsRecords;

    private final Map<String, PathNode> children = new HashMap<>();
    private @Nullable PathNode[] items = new PathNode[0];
    private @Nullable SeenKey[] seen = new SeenKey[16];
    private int seenCount;

    /** The steps of a path such as {@code a.b.0}, {@code a.b[0]} or {@code $.a.b[*]}. */
    static List<String> steps(String path) {
        String dotted =
                path.replaceFirst("^\\$\\.", "").replaceFirst("\\[\\*]$", "").replaceAll("\\[([0-9]+)]", ".$1");
        return List.of(dotted.split("\\.", -1));
    }

    /** The node at that path from here, which is added if need be. */
    PathNode add(List<String> steps) {
        PathNode node = this;
        for (String step : steps) {
            PathNode child = node.children.computeIfAbsent(step, name -> new PathNode());
            if (step.matches("[0-9]{1,5}")) {
                int index = Integer.parseInt(step);
                node.items = Arrays.copyOf(node.items, Math.max(node.items.length, index + 1));
                node.items[index] = child;
            }
            node = child;
        }
        return node;
    }

    @Nullable
    PathNode item(int index) {
        return index < items.length ? items[index] : null;
    }

    /** The node of the key between those offsets, which leave out its quotes. */
    @Nullable
    PathNode member(byte[] bytes, int from, int end) {
        int length = end - from;
        long head = Words.prefix(Bytes.longAt(bytes, from), length);
        long tail = length > 8 ? Bytes.longAt(bytes, end - 8) : 0;
        int mask = seen.length - 1;
        int index = (int) (((head + 31 * tail + length) * 0x9E3779B97F4A7C15L) >>> 52) & mask;
        for (SeenKey key = seen[index]; key != null; key = seen[index]) {
            if (key.head == head
                    && key.tail == tail
                    && key.text.length == length
                    && (length <= 16 || Arrays.equals(key.text, 0, length, bytes, from, end))) {
                return key.node;
            }
            index = (index + 1) & mask;
        }
        PathNode node = resolve(bytes, from, end);
        if (4 * seenCount >= seen.length) {
            seen = new SeenKey[Math.min(4 * seen.length, LARGEST_TABLE)];
            seenCount = 0;
        } else if (length <= LONGEST_KEPT_KEY) {
            seen[index] = new SeenKey(Arrays.copyOfRange(bytes, from, end), head, tail, node);
            seenCount++;
        }
        return node;
    }

    /** A key with dots or brackets in it stands for that path, so a flattened record reads like a nested one. */
    private @Nullable PathNode resolve(byte[] bytes, int from, int end) {
        Bytes key = new Bytes(end - from);
        JsonStrings.unescape(bytes, from, end, key);
        String name = new String(key.array(), 0, key.size(), UTF_8);
        if (name.indexOf('.') < 0 && name.indexOf('[') < 0) {
            return children.get(name);
        }
        PathNode node = this;
        for (String step : steps(name)) {
            node = node == null ? null : node.children.get(step);
        }
        return node;
    }
}
