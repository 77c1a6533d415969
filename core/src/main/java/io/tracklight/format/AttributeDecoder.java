package io.tracklight.format;

import io.tracklight.data.Source;
import io.tracklight.node.Intake;
import io.tracklight.node.MessageDecoder;
import java.util.List;
import java.util.Map;

/**
 * Gives each record of a message that message's attributes.
 *
 * @param firstColumn where the attributes' columns start in the intake
 */
record AttributeDecoder(MessageDecoder records, int firstColumn, List<String> names) implements MessageDecoder {
    @Override
    public void decode(Source source, long place, byte[] bytes, int from, int length, Intake intake) {
        decode(source, place, Map.of(), bytes, from, length, intake);
    }

    @Override
    public void decode(
            Source source,
            long place,
            Map<String, String> attributes,
            byte[] bytes,
            int from,
            int length,
            Intake intake) {
        int firstRow = intake.row();
        records.decode(source, place, bytes, from, length, intake);
        for (int i = 0; i < names.size(); i++) {
            String value = attributes.get(names.get(i));
            for (int row = firstRow; row < intake.row(); row++) {
                intake.column(firstColumn + i).setValue(row, value);
            }
        }
    }
}
