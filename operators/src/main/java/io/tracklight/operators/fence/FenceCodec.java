package io.tracklight.operators.fence;

import static java.util.Objects.requireNonNull;

import io.tracklight.data.Bytes;
import io.tracklight.data.BytesReader;
import io.tracklight.data.ValueCodec;
import io.tracklight.operators.fence.source.Fence;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.locationtech.jts.geom.Geometry;

/** Fences as bytes, for checkpoints and for the way to the tasks. The same fences always give the same bytes. */
final class FenceCodec {
    private FenceCodec() {}

    static byte[] encode(List<Fence> fences) {
        Bytes out = new Bytes(0);
        out.appendInt(fences.size());
        for (Fence fence : fences) {
            out.appendText(fence.id());
            ValueCodec.write(fence.name(), out);
            ValueCodec.write(fence.shape(), out);
            writeAttributes(fence.attributes(), out);
        }
        return out.toArray();
    }

    static List<Fence> decode(byte[] bytes) {
        BytesReader in = new BytesReader(bytes);
        List<Fence> fences = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
            fences.add(new Fence(
                    in.readText(),
                    (String) ValueCodec.read(in),
                    (Geometry) requireNonNull(ValueCodec.read(in)),
                    readAttributes(in)));
        }
        return fences;
    }

    static void writeAttributes(Map<String, Object> attributes, Bytes out) {
        out.appendVarInt(attributes.size());
        new TreeMap<>(attributes).forEach((name, value) -> {
            out.appendText(name);
            ValueCodec.write(value, out);
        });
    }

    static Map<String, Object> readAttributes(BytesReader in) {
        Map<String, Object> attributes = new HashMap<>();
        for (int left = in.readVarInt(); left > 0; left--) {
            attributes.put(in.readText(), requireNonNull(ValueCodec.read(in)));
        }
        return Map.copyOf(attributes);
    }
}
