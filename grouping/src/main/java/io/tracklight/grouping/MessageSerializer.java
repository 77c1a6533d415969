package io.tracklight.grouping;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import io.tracklight.data.Batch;
import io.tracklight.data.BatchCodec;
import io.tracklight.data.Bytes;
import io.tracklight.data.BytesReader;
import java.util.List;

/** Carries messages between workers. Both ends run the same jar, so this form has no version. */
public final class MessageSerializer extends Serializer<Message> {
    private static final List<Message.Kind> KINDS = List.of(Message.Kind.values());

    private final Bytes buffer = new Bytes(256);

    public MessageSerializer() {
        super(false, true);
    }

    @Override
    public void write(Kryo kryo, Output out, Message message) {
        out.writeByte(message.kind().ordinal());
        out.writeVarLong(message.attempt(), true);
        out.writeVarLong(message.sequence(), true);
        out.writeVarLong(message.value(), true);
        buffer.resize(0);
        if (message.batch() != null) {
            BatchCodec.write(message.batch(), buffer);
        }
        out.writeVarInt(buffer.size(), true);
        out.writeBytes(buffer.array(), 0, buffer.size());
    }

    @Override
    public Message read(Kryo kryo, Input in, Class<? extends Message> type) {
        Message.Kind kind = KINDS.get(in.readByte());
        long attempt = in.readVarLong(true);
        long sequence = in.readVarLong(true);
        long value = in.readVarLong(true);
        byte[] records = in.readBytes(in.readVarInt(true));
        Batch batch = records.length == 0 ? null : BatchCodec.read(new BytesReader(records));
        return new Message(kind, attempt, sequence, value, batch);
    }
}
