package io.tracklight.state.checkpoint;

import io.tracklight.data.Bytes;
import io.tracklight.data.BytesReader;
import io.tracklight.state.Checksum;
import io.tracklight.state.StoredFormat;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** A committed checkpoint. */
public record Manifest(long id, Instant committed, List<Part> parts) {
    private static final StoredFormat FORMAT = new StoredFormat("checkpoint", "TLCM", 1);

    public List<Part> partsOf(String node) {
        return parts.stream().filter(part -> part.node().equals(node)).toList();
    }

    byte[] encode() {
        Bytes out = new Bytes(256);
        FORMAT.write(out);
        out.appendLong(id);
        out.appendLong(committed.toEpochMilli());
        out.appendInt(parts.size());
        parts.forEach(part -> part.write(out));
        out.appendInt(Checksum.of(out.array(), 0, out.size()));
        return out.toArray();
    }

    static Manifest decode(byte[] bytes) throws Damaged {
        int length = bytes.length - Integer.BYTES;
        BytesReader in = new BytesReader(bytes);
        if (length < StoredFormat.LENGTH
                || Checksum.of(bytes, 0, length) != Bytes.intAt(bytes, length)
                || !FORMAT.read(in)) {
            throw new Damaged("its manifest fails the checksum");
        }
        long id = in.readLong();
        Instant committed = Instant.ofEpochMilli(in.readLong());
        List<Part> parts = new ArrayList<>();
        for (int count = in.readInt(); count > 0; count--) {
            parts.add(Part.read(in));
        }
        return new Manifest(id, committed, parts);
    }
}
