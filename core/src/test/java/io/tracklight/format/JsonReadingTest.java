package io.tracklight.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JsonReadingTest {
    private static Format json(String keys) {
        return new Format("JsonFormatter", keys, "id:TEXT x:DOUBLE:at.x", "");
    }

    private static String quotes(String text) {
        return text.replace('\'', '"');
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'id':'007','at':{'x':1.5}}\n{'id':9007199254740993}\n",
                "\uFEFF{\r\n  'id': '007',\r\n  'at': {\r\n    'x': '1.5'\r\n  }\r\n}\r\n{\r\n  'id': 9007199254740993, 'at': null\r\n}",
                "[{'\\u0069d':'00\\u0037','at.x':15e-1,'features':[1]},{'id':9007199254740993,'at':{'x':''}}]",
                "{'type':'FeatureCollection','features':[{'id':'007','properties':{'at':{'x':1.5}}},\n{'id':9007199254740993}],'bbox':[1]}",
                "{'features':[{'type':'Feature','id':'007','at':{'x':1.5}},{'id':9007199254740993}],'type':'FeatureCollection'}"
            })
    void everyLayoutGivesTheSameRecords(String file) {
        Format.Run run = json("").read(quotes(file));
        assertThat(run.rows).containsExactly("007|1.5", "9007199254740993|null");
        assertThat(run.rejected).isEmpty();
    }

    @Test
    void anUndeclaredMemberCannotBeBothIdAndCoordinate() {
        String metadata = "'keepOtherFields':true,'idFieldName':'k','xFieldName':'k','yFieldName':'y'";
        assertThatThrownBy(() -> new Format("JsonFormatter", "", "y:DOUBLE", metadata))
                .hasMessage("the coordinate `k` is ANY, not a number");
    }

    @Test
    void recordsAreTakenFromTheNamedArray() {
        Format.Run run = json("'isJsonArray':true,'arrayExpression':'d.list'")
                .read(
                        quotes(
                                "{'d':{'list':[{'id':1},{'id':2}],'n':'}'},'e':[]}\n{'error':1}\n{'d':{'list':[{'id':3},{'i\n{'d':{'list':[{'id':4}]}}"));
        assertThat(run.rows).containsExactly("1|null", "2|null", "3|null", "4|null");
        assertThat(run.rejected)
                .containsExactly(
                        "line 2: the object has no array at the `arrayExpression` `d.list`",
                        "line 3, record 2: the record is not valid JSON");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'id':",
                "{'id':'a",
                "{'id':[",
                "{'id' 1}",
                "hello",
                "{'id':1,'at':{'x':'ground'}}",
                "{'at':{'x':NaN}}",
                "{\n 'id': ?,\n 'at': {\n }\n}",
                "{'id':'\\ud800'}",
                "{'other':1}",
                "{'id':[[[[[[[[[]]]]]]]]]}",
                "{'id':'a very long text that goes past the limit on a record'}"
            })
    void aBadRecordCostsItselfAlone(String bad) {
        Format.Run run = json("'maxDepth':8,'maxRecordSize':50").new Run()
                .feed(quotes("{'id':1}\n" + bad + "\n{'id':2}\n{'id':3}\n"));
        assertThat(run.rows).containsExactly("1|null", "2|null", "3|null");
        assertThat(run.rejected).singleElement().asString().startsWith("line 2: ");
    }

    @Test
    void anArrayOnOneLineIsNotHeld() {
        Format.Run run = json("'maxRecordSize':100").new Run().feed("[");
        for (int i = 0; i < 1000; i++) {
            assertThat(run.feed(quotes("{'id':1},")).decoder.save()).hasSizeLessThan(100);
        }
        assertThat(run.feed(quotes("{'id':?},{'id':2}]")).places)
                .hasSize(1001)
                .endsWith(quotes("line 1, record 1002 {'id':2}"));
    }

    @Test
    void damagedInputGivesTheSameHoweverItIsCut() {
        SplittableRandom random = new SplittableRandom(3);
        Format format = json("");
        for (int round = 0; round < 300; round++) {
            StringBuilder text =
                    new StringBuilder(quotes("{'id':1,'at':{'x':2}}\n[{'id':'a\\n'},\n {'id':[true]}]\n{'id':3}\n"));
            int at = random.nextInt(text.length() - 10);
            text.replace(at, at + random.nextInt(2), quotes(CsvReadingTest.noise(random, "{}[]',:\n 1\\")));
            Format.Run run = format.read(text.toString());
            assertThat(run.rows.size() + run.rejected.size()).isGreaterThan(1);
        }
    }

    @Test
    void theGeometryIsThePositionAndIsNotDroppedSilently() {
        Format format = new Format("GeoJsonFormatter", "", "id:TEXT", "");
        Format.Run run = format.read(
                quotes(
                        "{'type':'Feature','id':'a','geometry':{'coordinates':[1.5,2,9],'type':'Point'}}\n"
                                + "{'type':'Feature','properties':{'id':'b'},'geometry':null}\n{'type':'LineString','coordinates':[[0,0],[1,1]]}"));
        assertThat(run.rows).containsExactly("a|1.5|2.0", "b|null|null");
        assertThat(run.rejected).containsExactly("line 3: the geometry does not fit the `featureType` POINT");
        assertThat(format.write("GeoJsonFormatter", "", run.batch)).isEqualTo(quotes("""
{'type':'Feature','properties':{'id':'a'},'geometry':{'type':'Point','coordinates':[1.5,2]}}
{'type':'Feature','properties':{'id':'b'},'geometry':null}
"""));
        assertThat(format.write("CSVFormatter", "'header':true,'writePosition':true", run.batch))
                .isEqualTo("id,x,y\na,1.5,2\nb,,\n");
        assertThat(format.write("CSVFormatter", "", run.batch)).isEqualTo("a\nb\n");
        assertThat(format.diagnostics().all()).singleElement().asString().contains("the position is not written");
    }
}
