package io.tracklight.operators.fence;

import io.tracklight.data.Bytes;
import io.tracklight.data.BytesReader;
import io.tracklight.node.StoredVersion;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * What the stored entries of one task refer to. An entry is the object's latest time in microseconds, if {@code timed},
 * then how many fences it is in and their numbers, which mean something under this header only.
 *
 * @param fences those that hold an object, by number
 * @param fingerprints as {@link RecordNumbers} makes them
 */
record StateHeader(boolean timed, Map<Integer, FenceCatalog.Label> fences, byte[] fingerprints) {
    /** The latest time of an object that has sent none. */
    static final long NEVER = Long.MIN_VALUE;

    private static final int VERSION = 1;

    static StateHeader read(BytesReader header) {
        StoredVersion.check(header, VERSION, "geofence state");
        boolean timed = header.readByte() != 0;
        Map<Integer, FenceCatalog.Label> fences = new LinkedHashMap<>();
        for (int left = header.readVarInt(); left > 0; left--) {
            int number = header.readVarInt();
            String id = header.readText();
            fences.put(number, new FenceCatalog.Label(id, header.readByte() != 0 ? header.readText() : null));
        }
        return new StateHeader(timed, fences, header.readBlock());
    }

    void write(Bytes header) {
        header.appendInt(VERSION);
        header.append((byte) (timed ? 1 : 0));
        header.appendVarInt(fences.size());
        fences.forEach((number, label) -> {
            header.appendVarInt(number);
            header.appendText(label.id());
            header.append((byte) (label.name() != null ? 1 : 0));
            if (label.name() != null) {
                header.appendText(label.name());
            }
        });
        header.appendBlock(fingerprints);
    }

    /** Reads the first part of an entry. */
    long readLatest(BytesReader entry) {
        return timed ? entry.readLong() : NEVER;
    }

    /** Reads the rest of an entry. */
    int[] readFences(BytesReader entry) {
        int[] numbers = new int[entry.readVarInt()];
        for (int i = 0; i < numbers.length; i++) {
            numbers[i] = entry.readVarInt();
        }
        return numbers;
    }

    /** Puts the entries under that header into words, such as {@code in 7 (Depot), 9}. */
    static Function<BytesReader, String> describer(BytesReader saved) {
        StateHeader header = read(saved);
        return entry -> {
            long latest = header.readLatest(entry);
            String fences = Arrays.stream(header.readFences(entry))
                    .mapToObj(header::describe)
                    .collect(Collectors.joining(", "));
            return (fences.isEmpty() ? "in no fence" : "in " + fences)
                    + (latest == NEVER ? "" : " at " + Instant.EPOCH.plus(latest, ChronoUnit.MICROS));
        };
    }

    private String describe(int number) {
        FenceCatalog.Label label = Objects.requireNonNull(fences.get(number));
        return label.name() == null || label.name().equals(label.id())
                ? label.id()
                : label.id() + " (" + label.name() + ")";
    }
}
