package io.tracklight.format.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tracklight.data.Bytes;
import io.tracklight.format.Syntax;
import io.tracklight.format.Words;
import io.tracklight.format.json.JsonSyntax;
import io.tracklight.geo.Wkt;
import io.tracklight.text.Numbers;
import java.util.Base64;
import org.locationtech.jts.geom.Geometry;

/** Cells as RFC 4180 writes them, in quotes only where they need it. */
final class CsvSyntax implements Syntax {
    private static final long QUOTES = Words.repeat('"');

    private final long separators;
    private final byte decimalMark;
    private final boolean escapesFormulas;
    private final JsonSyntax json = new JsonSyntax();
    private final Bytes scratch = new Bytes(64);

    CsvSyntax(String separator, byte decimalMark, boolean escapesFormulas) {
        this.separators = Words.repeat(separator.getBytes(UTF_8)[0]);
        this.decimalMark = decimalMark;
        this.escapesFormulas = escapesFormulas;
    }

    @Override
    public String nullText() {
        return "";
    }

    @Override
    public byte decimalMark() {
        return decimalMark;
    }

    @Override
    public void text(byte[] bytes, int from, int length, Bytes out) {
        byte[] cell = out.reserve(2 * length + 16);
        int at = out.size();
        long special = 0;
        for (int done = 0; done < length; done += 8) {
            long word = Words.at(bytes, from + done);
            Bytes.putLong(cell, at + done, word);
            long marks = Words.equal(word, separators) | Words.equal(word, QUOTES) | Words.below(word, ' ');
            special |= Words.prefix(marks, length - done);
        }
        boolean formula = escapesFormulas && isFormula(bytes, from, length);
        if (special == 0 && !formula) {
            out.resize(at + length);
            return;
        }
        cell[at++] = '"';
        if (formula) {
            cell[at++] = '\'';
        }
        for (int i = from; i < from + length; i++) {
            cell[at++] = bytes[i];
            if (bytes[i] == '"') {
                cell[at++] = '"';
            }
        }
        cell[at++] = '"';
        out.resize(at);
    }

    private static boolean isFormula(byte[] bytes, int from, int length) {
        int first = Numbers.trimStart(bytes, from, from + length);
        if (first == from + length) {
            return false;
        }
        return switch (bytes[first]) {
            case '=', '@', '\r' -> true;
            case '+', '-' -> length > 1 && Double.isNaN(Numbers.parseDouble(bytes, from, length));
            default -> false;
        };
    }

    @Override
    public void object(Object value, Bytes out) {
        scratch.resize(0);
        if (value instanceof String text) {
            scratch.append(text.getBytes(UTF_8));
        } else if (value instanceof Geometry geometry) {
            scratch.append(Wkt.write(geometry).getBytes(UTF_8));
        } else if (value instanceof byte[] bytes) {
            scratch.append(Base64.getEncoder().encode(bytes));
        } else {
            json.object(value, scratch);
        }
        text(scratch.array(), 0, scratch.size(), out);
    }
}
