package io.tracklight.operators.script;

import io.tracklight.data.Bytes;
import io.tracklight.data.BytesReader;
import io.tracklight.data.Field;
import io.tracklight.data.FieldType;
import java.util.ArrayList;
import java.util.List;

/**
 * What a script process is told at its start.
 *
 * @param inputs the fields whose values each record brings, in order
 */
record Assignment(String script, List<Field> inputs, List<Field> outputs, String zone, long limitNanos) {
    void write(Bytes out) {
        out.appendText(script);
        write(inputs, out);
        write(outputs, out);
        out.appendText(zone);
        out.appendLong(limitNanos);
    }

    static Assignment read(BytesReader in) {
        return new Assignment(in.readText(), readFields(in), readFields(in), in.readText(), in.readLong());
    }

    private static void write(List<Field> fields, Bytes out) {
        out.appendInt(fields.size());
        for (Field field : fields) {
            out.appendText(field.name());
            out.appendText(field.type().name());
        }
    }

    private static List<Field> readFields(BytesReader in) {
        List<Field> fields = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
            fields.add(new Field(in.readText(), FieldType.valueOf(in.readText())));
        }
        return fields;
    }
}
