package io.tracklight.compiler.modeltest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.tracklight.compiler.InModelFolder;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.w3c.dom.Element;

class ModelTestsTest extends InModelFolder {
    private Path file;

    @BeforeEach
    void writeModel() throws IOException {
        file = folder.resolve("buses.test.json");
        Files.writeString(folder.resolve("buses.streaming"), """
                {"stream": {"nodeDic": {
                  "In": {"className": "SocketServerReceiver", "port": 0, "reader": {"className": "CSVFormatter"},
                    "metadata": {"idFieldName": "id", "timeFieldName": "t", "allowedLateness": "10s",
                      "dateTimeFormat": "epochSeconds", "fieldInfos": [
                        {"name": "id", "source": "0", "nType": "TEXT"}, {"name": "t", "source": "1", "nType": "DATETIME"},
                        {"name": "x", "source": "2", "nType": "DOUBLE"}, {"name": "y", "source": "3", "nType": "DOUBLE"}]},
                    "nextNodes": ["Zones"]},
                  "Zones": {"className": "GeoTaggerMapper", "fenceID": "id", "fenceName": "name",
                    "connection": {"type": "geojson", "info": [{"server": "zones.geojson"}]}, "nextNodes": ["Only"]},
                  "Only": {"className": "FeatureFilter", "filter": "[x] < ${EAST:-100}", "nextNodes": ["Out"]},
                  "Out": {"className": "FileSender", "filePath": "out.jsonl"}}}}
                """);
    }

    private List<Outcome> run(boolean record) {
        return new ModelTests(options(), record).run(file);
    }

    private Outcome run(String test) throws IOException {
        Files.writeString(file, "{\"tests\": [{\"name\": \"it\", " + test.replace('\'', '"') + "}]}");
        return run(false).get(0);
    }

    private void assertPasses(String test) throws IOException {
        Outcome outcome = run(test);
        assertThat(outcome.report()).isEmpty();
        assertThat(outcome.status()).isEqualTo(Outcome.Status.PASSED);
    }

    @Test
    void comparesTheNamedFieldsAndSendsNothing() throws IOException {
        Files.writeString(folder.resolve("later.csv"), "a,3,5,5");
        assertPasses("""
                'input': ['a,1,1,1', {'to': 'In', 'records': ['a,2,1.5,1']}, {'file': 'later.csv'}],
                'expect': {'Out': [{'geoStatus': 'ENTER', 'x': 1.0}, {'geoStatus': 'INSIDE'}, {'geoStatus': 'EXIT'}]}""");
        assertThat(folder.resolve("out.jsonl")).doesNotExist();
        assertThat(folder.resolve(".tracklight")).doesNotExist();
    }

    @Test
    void timePassesOnlyWhenTheTestSaysSo() throws IOException {
        assertPasses("'input': ['a,1,1,1', {'wait': '5s'}], 'end': false, 'expect': {'Out': []}");
        assertPasses("'input': ['a,1,1,1', {'wait': '15s'}], 'end': false, 'expect': {'Out': [{'id': 'a'}]}");
    }

    @Test
    void aTestSetsVariablesOrderAndTolerance() throws IOException {
        assertPasses("'set': {'EAST': 1}, 'input': ['a,1,1,1'], 'expect': {'Out': []}");
        assertPasses("'tolerance': 0.1, 'input': ['a,1,1.04,1'], 'expect': {'Out': [{'x': 1}]}");
        assertPasses("'anyOrder': true, 'input': ['a,1,1,1', 'b,2,1,1'], 'expect': {'Out': [{'x': 1}, {'id': 'a'}]}");
    }

    @Test
    void aDifferenceNamesTheRecordAndTheField() throws IOException {
        Outcome outcome = run("""
                'input': ['a,1,1,1', 'b,2,1,1', 'c,3,1,1', 'd,4,1,1'],
                'expect': {'Out': [{'id': 'a'}, {'id': 'c'}, {'id': 'd', 'x': 2}]}""");
        assertThat(outcome.status()).isEqualTo(Outcome.Status.FAILED);
        assertThat(outcome.report())
                .containsExactly(
                        "`Out` put out 4 records, expected 3",
                        "  record 2 was not expected",
                        "    + {\"id\": \"b\", \"x\": 1}",
                        "  record 4: `x` is 1, expected 2",
                        "    - {\"id\": \"d\", \"x\": 2}",
                        "    + {\"id\": \"d\", \"x\": 1}");
    }

    @Test
    void aRejectionFailsTheTestUnlessItIsListed() throws IOException {
        assertThat(run("'input': ['a,1,one,1'], 'expect': {'Out': []}").report())
                .startsWith("`In` rejected 1 record, expected 0");
        assertPasses("'input': ['a,1,one,1'], 'rejects': {'In': [{'place': 'input line 1', 'text': 'a,1,one,1'}]}");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            'input': [], 'expcet': {'Out': []}                      | did you mean `expect`?
            'input': [], 'expect': {'Otu': []}                      | did you mean `Out`?
            'input': []                                             | the test expects nothing
            'input': [], 'expect': {'Out': [1]}                     | must be a list of objects
            'input': [], 'expect': {'Out': 'none.json'}             | `--record` writes it
            'input': [{'file': 'none.csv'}], 'expect': {'Out': []}  | there is no file
            'input': [{'id': 'a'}], 'expect': {'Out': []}           | a step needs one of
            'input': [{'to': 'Out', 'records': []}], 'expect': {'Out': []} | the model has no receiver `Out`
            'input': [], 'set': {'EAST': '(('}, 'expect': {'Out': []}      | buses.streaming:
            """)
    void aMistakeBreaksTheTest(String test, String words) throws IOException {
        Outcome outcome = run(test);
        assertThat(outcome.status()).isEqualTo(Outcome.Status.BROKEN);
        assertThat(String.join("\n", outcome.report())).contains(words);
    }

    @Test
    void recordingKeepsCommentsAndTheChosenFields() throws IOException {
        Files.writeString(file, """
                \uFEFF{"tests": [
                  // Mine.
                  {
                    "name": "stale", "input": ["a,1,1,1"],
                    "expect": {"Out": [{"geoStatus": "EXIT"}], "In": "in.json"}
                  },
                  {"name": "new", "input": ["a,1,1,1", "bad"]}
                ]}""");

        assertThat(run(true)).extracting(Outcome::status).containsOnly(Outcome.Status.RECORDED);

        assertThat(Files.readString(file))
                .startsWith("\uFEFF")
                .contains("// Mine.", "\"Out\": [\n      {\"geoStatus\": \"ENTER\"}\n    ]", "\"text\": \"bad\"");
        assertThat(folder.resolve("in.json")).hasContent("[\n  {\"id\": \"a\", \"t\": 1, \"x\": 1, \"y\": 1}\n]");
        assertThat(run(false)).extracting(Outcome::status).containsOnly(Outcome.Status.PASSED);
    }

    @Test
    void theJunitReportIsXmlWhateverTheRecordsHold() throws Exception {
        List<Outcome> outcomes = List.of(
                run("'input': ['<&\\u0001\\uFFFF,1,1,1'], 'expect': {'Out': []}"),
                run("'input': [], 'expect': {'Out': []}"));

        Element suites = DocumentBuilderFactory.newDefaultInstance()
                .newDocumentBuilder()
                .parse(new ByteArrayInputStream(JunitReport.of(outcomes).getBytes(UTF_8)))
                .getDocumentElement();

        assertThat(suites.getAttribute("tests")).isEqualTo("2");
        assertThat(suites.getAttribute("failures")).isEqualTo("1");
        assertThat(suites.getElementsByTagName("failure").item(0).getTextContent())
                .contains("\"id\": \"<&");
    }
}
