package io.tracklight.state.checkpoint;

import io.tracklight.data.Bytes;
import io.tracklight.data.BytesReader;

/**
 * What one task saved, as the manifest lists it.
 *
 * @param type the node's class
 * @param keyedBy what the entries' keys stand for; empty for a receiver's positions
 * @param file its name in the checkpoint's folder
 */
public record Part(
        String node, String type, String keyedBy, int task, int tasks, String file, long entries, long size, int crc) {

    public void write(Bytes out) {
        out.appendText(node);
        out.appendText(type);
        out.appendText(keyedBy);
        out.appendInt(task);
        out.appendInt(tasks);
        out.appendText(file);
        out.appendLong(entries);
        out.appendLong(size);
        out.appendInt(crc);
    }

    public static Part read(BytesReader in) {
        return new Part(
                in.readText(),
                in.readText(),
                in.readText(),
                in.readInt(),
                in.readInt(),
                in.readText(),
                in.readLong(),
                in.readLong(),
                in.readInt());
    }
}
