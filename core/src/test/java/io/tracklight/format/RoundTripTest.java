package io.tracklight.format;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.tracklight.data.Batch;
import io.tracklight.data.Bytes;
import io.tracklight.node.Encoder;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RoundTripTest {
    private static final String FIELDS =
            "t:TEXT b:BOOLEAN u:BYTE s:INT16 i:INT32 l:INT64 f:SINGLE x:DOUBLE y:DOUBLE d:DATETIME"
                    + " r:LONGBINARY g:GEOMETRY a:ARRAY o:STRUCT v:ANY";

    @ParameterizedTest
    @CsvSource(
            delimiter = '#',
            quoteCharacter = '~',
            value = {
                "CSVFormatter#'header':true",
                        "CSVFormatter#'header':true,'separator':';','decimalMark':',','charset':'UTF-16'",
                "CSVFormatter#'header':true,'separator':'||'", "JsonFormatter#'charset':'ISO-8859-1'",
                "JsonFormatter#'isJsonArray':true,'arrayExpression':'a.b'", "GeoJsonFormatter#'charset':'UTF-8'"
            })
    void everyTypeReadsBackAsItWasWritten(String className, String keys) throws IOException {
        SplittableRandom random = new SplittableRandom(4);
        ObjectMapper jackson = new ObjectMapper();
        StringBuilder input = new StringBuilder("{\"t\":\"nulls\"}\n");
        for (int row = 0; row < 100; row++) {
            String text = "t" + CsvReadingTest.noise(random, "ab ,;|\"\\\n\r\t\1é中😀");
            input.append(jackson.writeValueAsString(Map.ofEntries(
                    Map.entry("t", text),
                    Map.entry("b", random.nextBoolean()),
                    Map.entry("u", random.nextInt(256)),
                    Map.entry("s", (short) random.nextInt()),
                    Map.entry("i", random.nextInt()),
                    Map.entry("l", random.nextLong()),
                    Map.entry("f", random.nextFloat()),
                    Map.entry("x", random.nextDouble(-180, 180)),
                    Map.entry("y", random.nextInt(9000) / 100.0),
                    Map.entry("d", random.nextLong(1L << 50, 1L << 51)),
                    Map.entry("r", new byte[] {(byte) random.nextInt(), 1}),
                    Map.entry("g", "POLYGON ((0 0, 9 0, " + random.nextDouble() + " 9, 0 0))"),
                    Map.entry("a", List.of(1, text, List.of())),
                    Map.entry("o", Map.of(text, 0.5)),
                    Map.entry("v", row % 2 == 0 ? text : row))));
        }
        Format source = new Format("JsonFormatter", "", FIELDS, "");
        Format.Run original = source.read(input.toString());
        Encoder encoder = source.encoder(className, keys);
        Encoder.Encoded encoded = encoder.encode(original.batch);
        Bytes written = new Bytes(0);
        written.append(encoder.preamble());
        written.append(encoded.bytes(), 0, encoded.length());

        Format.Run back = new Format(className, keys, FIELDS, "'xFieldName':'x'").read(written.toArray());

        assertThat(back.rejected).isEmpty();
        assertThat(back.rows).hasSize(101).isEqualTo(original.rows);
    }

    @ParameterizedTest
    @CsvSource({
        "LINE,'MULTILINESTRING ((0 0, 1 1.5), (2 2, 3 3))'",
        "REGION,'POLYGON ((0 0, 9 0, 9 9, 0 0), (5 1, 8 4, 8 1, 5 1))'"
    })
    void linesAndRegionsBecomeTheGeometry(String type, String wkt) {
        Format source = new Format("CSVFormatter", "", "g:GEOMETRY:0", "'featureType':'" + type + "'");
        String features = source.write("GeoJsonFormatter", "", source.read('"' + wkt + "\"\n").batch);
        assertThat(new Format("GeoJsonFormatter", "", "n:TEXT", "'featureType':'" + type + "'").read(features).rows)
                .containsExactly("null|" + wkt);
    }

    @Test
    void timesThatRepeatAreWrittenEachTime() {
        Format source = new Format("CSVFormatter", "", "t:DATETIME:0 n:INT32:1", "");
        String file = "2024-05-16T12:00:00Z,1\n2024-05-16T12:00:00Z,2\n2024-05-16T12:00:00.500Z,3\n";
        assertThat(source.write("CSVFormatter", "", source.read(file).batch)).isEqualTo(file);
    }

    @ParameterizedTest
    @CsvSource({"CSVFormatter", "JsonFormatter", "GeoJsonFormatter"})
    void recordsThatStartAlikeAreWrittenAsEachWouldBeAlone(String className) {
        SplittableRandom random = new SplittableRandom(9);
        String[][] cells = {{"a", "", "b".repeat(70)}, {"0", ""}, {"0", "-0.0", ""}, {"1.5", ""}, {"t", "\"q\"\"\""}};
        StringBuilder file = new StringBuilder();
        for (int row = 0; row < 30; row++) {
            file.append(Arrays.stream(cells)
                    .map(choices -> choices[random.nextInt(choices.length)])
                    .collect(Collectors.joining(",", "", "\n")));
        }
        Format source = new Format("CSVFormatter", "", "t:TEXT:0 n:INT32:1 x:DOUBLE:2 y:DOUBLE:3 u:TEXT:4", "");
        Batch read = source.read(file.toString()).batch;
        int[] rows = random.ints(200, 0, read.size()).sorted().toArray();
        // The text of the first column is shared more widely than that of the rest.
        int[] firsts = Arrays.stream(rows).map(row -> row / 4).toArray();
        Batch alike =
                read.select(rows, rows.length).withColumn(0, read.column(0).select(firsts, rows.length));

        assertThat(source.write(className, "", alike))
                .isEqualTo(IntStream.range(0, rows.length)
                        .mapToObj(row -> source.write(className, "", alike.select(new int[] {row}, 1)))
                        .collect(Collectors.joining()));
    }

    @Test
    void formulasStayText() {
        Format source = new Format("CSVFormatter", "", "t:TEXT:0", "");
        assertThat(source.write("CSVFormatter", "", source.read("=1+1\n@a\n-2+3\n-5\n").batch))
                .isEqualTo("\"'=1+1\"\n\"'@a\"\n\"'-2+3\"\n-5\n");
    }
}
