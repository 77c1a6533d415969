package io.tracklight.operators.fence.source;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A shapefile's attributes. Only those that the node reads are decoded. */
final class DbfTable {
    private static final int DESCRIPTOR = 32;
    private static final int NAME_LENGTH = 11;
    private static final byte END_OF_FIELDS = 0x0D;

    private record Field(String name, char type, int offset, int length, int column) {}

    private final byte[] bytes;
    private final Charset charset;
    private final Layer layer;
    private final List<Field> fields = new ArrayList<>();
    private final int rows;
    private final int firstRow;
    private final int rowLength;

    DbfTable(byte[] bytes, Charset charset, Layer layer) throws FenceFileException {
        this.bytes = bytes;
        this.charset = charset;
        this.layer = layer;
        if (bytes.length < DESCRIPTOR) {
            throw FenceFileException.damaged("its `.dbf` has no header");
        }
        ByteBuffer header = ByteBuffer.wrap(bytes).order(LITTLE_ENDIAN);
        rows = header.getInt(4);
        firstRow = Short.toUnsignedInt(header.getShort(8));
        rowLength = Short.toUnsignedInt(header.getShort(10));
        if (rows < 0 || firstRow + (long) rows * rowLength > bytes.length) {
            throw FenceFileException.damaged("its `.dbf` is cut short");
        }
        // A row starts with its mark of deletion.
        int offset = 1;
        for (int at = DESCRIPTOR; at + DESCRIPTOR <= firstRow && bytes[at] != END_OF_FIELDS; at += DESCRIPTOR) {
            String name = new String(bytes, at, untilNul(at, NAME_LENGTH), charset).strip();
            int length = Byte.toUnsignedInt(bytes[at + 16]);
            int column = layer.attribute(name);
            if (column >= 0) {
                fields.add(new Field(name, (char) bytes[at + NAME_LENGTH], offset, length, column));
            }
            offset += length;
        }
        if (rows > 0 && offset > rowLength) {
            throw FenceFileException.damaged("the fields of its `.dbf` are wider than a row");
        }
    }

    int rows() {
        return rows;
    }

    /** Gives the layer's next record the values of a row, counted from 0; false if the row is deleted. */
    boolean read(int row) throws FenceFileException {
        int start = firstRow + row * rowLength;
        if (bytes[start] == '*') {
            return false;
        }
        for (Field field : fields) {
            int at = start + field.offset;
            ByteBuffer cell = ByteBuffer.wrap(bytes, at, untilNul(at, field.length));
            layer.set(
                    field.column,
                    value(
                            field.type,
                            FenceFile.decode(cell, charset, field.name, row + 1L)
                                    .trim()));
        }
        return true;
    }

    private static @Nullable Object value(char type, String text) {
        if (text.isEmpty()) {
            return null;
        }
        return switch (type) {
            case 'N', 'F' -> number(text);
            case 'L' -> text.equals("?") ? null : (Object) "TtYy".contains(text);
            case 'D' -> text.equals("00000000") ? null : text.replaceFirst("^(\\d{4})(\\d\\d)(\\d\\d)$", "$1-$2-$3");
            default -> text;
        };
    }

    private static @Nullable Object number(String text) {
        try {
            return Layer.number(new BigDecimal(text.replace(',', '.')));
        } catch (NumberFormatException | ArithmeticException e) {
            // Writers fill a null or overflowing number with asterisks.
            return null;
        }
    }

    private int untilNul(int from, int most) {
        int length = 0;
        while (length < most && bytes[from + length] != 0) {
            length++;
        }
        return length;
    }
}
