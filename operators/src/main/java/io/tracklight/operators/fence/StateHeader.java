package io.tracklight.operators.fence;

import io.tracklight.data.Bytes;
import io.tracklight.data.BytesReader;
import io.tracklight.node.StoredVersion;
import io.tracklight.time.EventTimes;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;

/**
 * What the stored entries of one task refer to. An entry is 8 bytes for each thing remembered, then how many stays the
 * object has, and for each its fence's number, which means something under this header only. With {@code timedStays}, a
 * byte of flags and the stay's two times follow each number.
 *
 * @param fences those with a stay, by number
 * @param fingerprints as {@link RecordNumbers} makes them
 */
record StateHeader(
        Set<Remembered> remembered, boolean timedStays, Map<Integer, FenceCatalog.Label> fences, byte[] fingerprints) {
    private static final int VERSION = 1;

    /** In the byte that has a bit for each thing remembered. */
    private static final int TIMED_STAYS = 0x80;

    // In the byte that follows a fence's ID.
    private static final int HAS_NAME = 1;
    private static final int HAS_ATTRIBUTES = 2;

    static StateHeader read(BytesReader header) {
        StoredVersion.check(header, VERSION, "geofence state");
        int layout = header.readByte();
        Set<Remembered> remembered = EnumSet.allOf(Remembered.class);
        remembered.removeIf(thing -> (layout >> thing.ordinal() & 1) == 0);
        Map<Integer, FenceCatalog.Label> fences = new LinkedHashMap<>();
        for (int left = header.readVarInt(); left > 0; left--) {
            int number = header.readVarInt();
            String id = header.readText();
            int parts = header.readByte();
            fences.put(
                    number,
                    new FenceCatalog.Label(
                            id,
                            (parts & HAS_NAME) != 0 ? header.readText() : null,
                            (parts & HAS_ATTRIBUTES) != 0 ? FenceCodec.readAttributes(header) : Map.of()));
        }
        return new StateHeader(remembered, (layout & TIMED_STAYS) != 0, fences, header.readBlock());
    }

    void write(Bytes header) {
        header.appendInt(VERSION);
        header.append((byte)
                (remembered.stream().mapToInt(thing -> 1 << thing.ordinal()).sum() | (timedStays ? TIMED_STAYS : 0)));
        header.appendVarInt(fences.size());
        fences.forEach((number, label) -> {
            header.appendVarInt(number);
            header.appendText(label.id());
            header.append((byte)
                    ((label.name() != null ? HAS_NAME : 0) | (label.attributes().isEmpty() ? 0 : HAS_ATTRIBUTES)));
            if (label.name() != null) {
                header.appendText(label.name());
            }
            if (!label.attributes().isEmpty()) {
                FenceCodec.writeAttributes(label.attributes(), header);
            }
        });
        header.appendBlock(fingerprints);
    }

    static void writeStay(Stay stay, boolean timed, Bytes entry) {
        entry.appendVarInt(stay.fence);
        if (timed) {
            entry.append((byte) stay.flags);
            entry.appendLong(stay.since);
            entry.appendLong(stay.changingSince);
        }
    }

    void readStay(BytesReader entry, Stay stay) {
        stay.open(entry.readVarInt(), Stay.INSIDE);
        if (timedStays) {
            stay.flags = entry.readByte();
            stay.since = entry.readLong();
            stay.changingSince = entry.readLong();
        }
    }

    /** Puts the entries under that header into words, such as {@code in 7 (Depot), 9}. */
    static Function<BytesReader, String> describer(BytesReader saved) {
        StateHeader header = read(saved);
        return entry -> {
            String latest = "";
            for (Remembered thing : header.remembered) {
                long value = entry.readLong();
                if (thing == Remembered.LATEST && value != thing.unknown) {
                    latest = " at " + EventTimes.instant(value);
                }
            }
            List<String> inside = new ArrayList<>();
            StringBuilder changing = new StringBuilder();
            Stay stay = new Stay();
            for (int left = entry.readVarInt(); left > 0; left--) {
                header.readStay(entry, stay);
                if (stay.is(Stay.INSIDE)) {
                    inside.add(header.describe(stay.fence));
                }
                if (stay.is(Stay.CHANGING)) {
                    changing.append(stay.is(Stay.INSIDE) ? "; leaving " : "; entering ")
                            .append(header.describe(stay.fence));
                }
            }
            return (inside.isEmpty() ? "in no fence" : "in " + String.join(", ", inside)) + latest + changing;
        };
    }

    private String describe(int number) {
        FenceCatalog.Label label = Objects.requireNonNull(fences.get(number));
        return label.name() == null || label.name().equals(label.id())
                ? label.id()
                : label.id() + " (" + label.name() + ")";
    }
}
