package io.tracklight.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.Charset;
import java.util.List;
import java.util.SplittableRandom;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CsvReadingTest {
    private static final String NAMED = "id:TEXT x:DOUBLE y:DOUBLE";
    private static final String PLACED = "id:TEXT:0 x:DOUBLE:1 y:DOUBLE:2";

    private static Format csv(String fields, String keys) {
        return new Format("CSVFormatter", keys, fields, "");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "id,x,y\na,1.5,2\nb,3,4\n",
                "\uFEFFid,x,y\r\na,1.5,2\r\nb,3,4",
                "id,x,y\ra,1.5,2\rb,3,4\r",
                "\r\nFleet export,,\r\n\r\nid,x,y\r\n,,\r\na,1.5,2\r\n\r\nb,3,4\r\n",
                "id,x,y\na,1.5,2\n\uFEFFy,x,id\n4,3,b\n",
                " Y , ID,X\n2,a, 1.5 \n4,b,3,,\n",
                "id;x;y\na;1,5;2\nb;3;4\n",
                "id\tx\ty\na\t1.5\t2\nb\t3\t4\n",
                "sep=:\nid:x:y\na:1.5:2\nb:3:4\n",
                "\"id\",\"x\",\"y\",more\n\"a\",\"1.5\",\"2\"\nb,3,4,\"c\nd\"\n",
                "a,1.5,2\nid,x,y\nb,3,4\n"
            })
    void filesAsPeopleSaveThemGiveTheCleanResult(String file) {
        Format.Run run = csv(NAMED, "").read(file);
        assertThat(run.rows).containsExactly("a|1.5|2.0", "b|3.0|4.0");
        assertThat(run.rejected).isEmpty();
    }

    @Test
    void aHeaderAbovePositionsIsPassedOverButABadFirstRecordIsNot() {
        Format.Run run = csv(PLACED, "").read("vehicle,lon,lat\na,1,2\nvehicle,lon,lat\n");
        assertThat(run.rows).containsExactly("a|1.0|2.0");
        assertThat(run.rejected).isEmpty();
        assertThat(csv(PLACED, "").read("v1,east,north\n").rejected).containsExactly("line 1: `x` is not a number");
    }

    @Test
    void whatDoesNotFitIsNamedWithItsCure() {
        assertThatThrownBy(() -> csv(NAMED, "'separator':','").read("id;x;y\n"))
                .hasMessageContaining("`separator` to `;`");
        assertThatThrownBy(() -> csv(NAMED, "").read("idd,x,y\n"))
                .hasMessageContaining("no column `id` (did you mean `idd`?)");
        assertThatThrownBy(() -> csv(NAMED, "").read("id,x,y".getBytes(Charset.forName("UTF-16"))))
                .hasMessageContaining("`charset`");
        assertThat(csv(PLACED, "").read("a;1;2\n").rejected.get(0)).contains("`;`", "`separator`");
        assertThat(csv(NAMED, "").read("id,x,y\na,\"1,234\",2\n").rejected.get(0))
                .contains("`decimalMark`");
        assertThat(csv(NAMED, "").read("id,x,y\na,1,5,2\n").rejected.get(0)).contains("`ignoreExtraCells`");
    }

    @Test
    void spacesAfterSeparatorsAreLayoutOnlyWhereTheHeaderHasThem() {
        assertThat(csv(NAMED, "").read("x, id, y\n1, a, 2\n").rows).containsExactly("a|1.0|2.0");
        assertThat(csv(NAMED, "").read("x,id,y\n1, a, 2\n").rows).containsExactly(" a|1.0|2.0");
    }

    @Test
    void aThousandAmongSemicolonsIsNotTakenForOne() {
        Format.Run run = csv("id:TEXT n:INT32", "").read("id;n\na;1.000\nb;60.0\n");
        assertThat(run.rows).containsExactly("b|60");
        assertThat(run.rejected).singleElement().asString().contains("`decimalMark`");
    }

    @Test
    void wholeNumbersAreExactOrRejected() {
        Format.Run run = csv("n:INT16:0 big:INT64:1", "")
                .read("60.0,9007199254740993\n1.5,1\n40000,1\nNaN,1\n1,9223372036854775808\n");
        assertThat(run.rows).containsExactly("60|9007199254740993");
        assertThat(run.rejected)
                .containsExactly(
                        "line 2: `n` is not a whole number",
                        "line 3: `n` is out of range for INT16",
                        "line 4: `n` is not a number",
                        "line 5: `big` is out of range for INT64");
    }

    @Test
    void aStrayQuoteCostsOneRecordAndDoesNotHoldBackAFeed() {
        String text = "\"a,1,2\nb,3,4\n";
        Format.Run live = csv(PLACED, "").new Run().feed(text);
        assertThat(live.rows).containsExactly("b|3.0|4.0");
        assertThat(live.rejected).containsExactly("line 1: a quote is not closed at the end of its cell");
        assertThat(csv(PLACED, "").read(text + "\"Dock 4, \"\"east\"\"\",5,6").rows)
                .endsWith("Dock 4, \"east\"|5.0|6.0");
    }

    @Test
    void aFragmentIsRejectedAndAnOverlongLineIsNotKept() {
        Format.Run run = csv(PLACED, "'maxRecordSize':100").new Run();
        for (int i = 0; i < 100; i++) {
            assertThat(run.feed("z".repeat(70)).decoder.save()).hasSizeLessThan(200);
        }
        run.feed("\na,1,2\nb,10.5,5").end(false);
        assertThat(run.places).containsExactly("line 2 a,1,2");
        assertThat(run.rejected)
                .containsExactly(
                        "line 1: the record is longer than the reader's `maxRecordSize`",
                        "line 3: the input broke off in the middle of a record");
    }

    @ParameterizedTest
    @ValueSource(strings = {"GBK", "UTF-16", "UTF-16LE"})
    void otherCharsetsAreReadAndInvalidTextIsRejected(String charset) {
        byte[] file = "id,x,y\n北京,1,2\n".getBytes(Charset.forName(charset));
        assertThat(csv(NAMED, "'charset':'" + charset + "'").read(file).rows).containsExactly("北京|1.0|2.0");
        byte[] invalid = {'a', (byte) 0x81, ',', '1', ',', '2', '\n', 'b', ',', '1', ',', '2'};
        for (String keys : List.of("", "'charset':'GBK'")) {
            Format.Run run = csv(PLACED, keys).read(invalid);
            assertThat(run.rows).containsExactly("b|1.0|2.0");
            assertThat(run.rejected).containsExactly("line 1: `id` is not valid text in the reader's `charset`");
        }
    }

    @Test
    void aMessageWithoutItsHeaderIsOneDeadLetter() {
        Format.Run run = csv(NAMED, "").new Run().message(7, "a,1,2").message(8, "id,x,y\na,1,2\nb,3,4");
        assertThat(run.rejected).containsExactly("line 7: the message cannot be read");
        assertThat(run.places).containsExactly("line 8 a,1,2", "line 8, record 2 b,3,4");
    }

    @Test
    void fieldsAreComputedAndGeometriesPlaced() {
        assertThat(csv("a:INT32:0 b:BYTE:[a]*2 c:TEXT:1", "").read("3,p\n200,q\n").rows)
                .containsExactly("3|6|p");
        Format.Run points = new Format("CSVFormatter", "", "g:GEOMETRY:0", "'featureType':'POINT'")
                .read("POINT (1 2)\n\"LINESTRING (0 0, 1 1)\"\n");
        assertThat(points.rows).containsExactly("POINT (1 2)|1.0|2.0");
        assertThat(points.rejected).containsExactly("line 2: the geometry does not fit the `featureType` POINT");
        assertThatThrownBy(() -> new Format("CSVFormatter", "", NAMED, "'featureType':'REGION'"))
                .hasMessageContaining("GEOMETRY");
    }

    @Test
    void cellsAgreeWithCommonsCsv() throws IOException {
        SplittableRandom random = new SplittableRandom(1);
        StringBuilder file = new StringBuilder();
        for (int row = 0; row < 1000; row++) {
            CSVFormat.RFC4180.printRecord(file, "p" + noise(random, "ab ,\"\r\né"), noise(random, "ab ,\"\n中") + "q");
        }
        assertThat(csv("a:TEXT:0 b:TEXT:1", "").read(file.toString()).rows)
                .isEqualTo(CSVParser.parse(file.toString(), CSVFormat.RFC4180).stream()
                        .map(row -> String.join("|", row))
                        .toList());
    }

    @Test
    void damagedInputGivesTheSameHoweverItIsCut() {
        SplittableRandom random = new SplittableRandom(2);
        Format format = csv(NAMED, "'maxRecordSize':24");
        for (int round = 0; round < 300; round++) {
            String damage = noise(random, "a1,,\"\r\n ") + noise(random, "a1,\"\n") + noise(random, "a1,");
            assertThat(format.read("id,x,y\n" + damage + "\nb,1,2\nc,3,4\n").rows)
                    .endsWith("b|1.0|2.0", "c|3.0|4.0");
        }
    }

    static String noise(SplittableRandom random, String alphabet) {
        int[] letters = alphabet.codePoints().toArray();
        StringBuilder text = new StringBuilder();
        random.ints(random.nextInt(20), 0, letters.length).forEach(i -> text.appendCodePoint(letters[i]));
        return text.toString();
    }
}
