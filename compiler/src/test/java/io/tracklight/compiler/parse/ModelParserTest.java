package io.tracklight.compiler.parse;

import static io.tracklight.compiler.Models.console;
import static io.tracklight.compiler.Models.error;
import static io.tracklight.compiler.Models.file;
import static io.tracklight.compiler.Models.messages;
import static io.tracklight.compiler.Models.model;
import static io.tracklight.compiler.Models.node;
import static io.tracklight.compiler.Models.underlined;
import static io.tracklight.compiler.Models.with;
import static org.assertj.core.api.Assertions.assertThat;

import io.tracklight.compiler.Compilation;
import io.tracklight.compiler.InModelFolder;
import io.tracklight.model.Catalog;
import io.tracklight.model.Diagnostic;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ModelParserTest extends InModelFolder {
    private static final String SOUND = model(file("in"), console("out", "in"));

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            [1]                                 | a model must be an object, not a list
            {}                                  | the model needs the key `stream`
            {'stream': 1}                       | `stream` must be an object, not `1`
            {'stream': {}}                      | `stream` needs the key `nodeDic`
            {'stream': {'nodeDic': null}}       | `stream` needs a value for `nodeDic`
            {'stream': {'nodeDic': []}}         | `nodeDic` must be an object, not a list
            {'stream': {'nodeDic': {}}}         | the model has no nodes
            {'stream': {'nodeDic': {'a': 1}}}   | node `a` must be an object, not `1`
            {'stream': {'nodeDic': {'a': {}}}}  | node `a` needs the key `className`
            {'stream': {'nodeDic': Fcal}}       | broken JSON: this word has no quotes
            """)
    void aModelOfTheWrongShapeGetsOneError(String model, String message) {
        assertThat(error(compile(model)).message()).isEqualTo(message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ConsoleSnder                                  | unknown class `ConsoleSnder` | did you mean `ConsoleSender`?
            com.supermap.bdt.streaming.map.ConsoleSender  | unknown class                | streaming.sender.ConsoleSender`?
            java.lang.ProcessBuilder                      | unknown class                | `tracklight nodes`
            com.supermap.bdt.streaming.sender.SenderBase  | `SenderBase` is abstract     | `FileSender`
            WebSocketTool                                 | `WebSocketTool` is abstract  | `
            CSVFormatter                                  | is a formatter, not a node   | `reader`
            """)
    void aClassThatIsNoNodeIsExplained(String className, String message, String hint) {
        Diagnostic error = error(compile(SOUND.replace("ConsoleSender", className)));

        assertThat(error.message()).contains(message);
        assertThat(error.hint()).contains(hint);
        assertThat(underlined(error)).isEqualTo('"' + className + '"');
    }

    @Test
    void everyIServerNodeIsThere() {
        String classes = """
                SocketReceiver MultiSocketReceiver SocketServerReceiver WebSocketReceiver
                HttpReceiver TextFileReceiver SingleTextFileReceiver KafkaReceiver JMSReceiver
                FeatureFilter GeoFilter FeatureInsertMapper FeatureDeleteMapper FeatureMapMapper
                FeatureCalculateMapper StaticRDDJoinMapper GeoTaggerMapper ConsoleSender FileSender
                SocketClientSender SocketServerSender WebSocketClientSender JMSSender EsAppendSender
                EsUpdateSender SMSSender""";

        assertThat(classes.split("\\s"))
                .hasSize(26)
                .allMatch(name -> Catalog.nodes().find(name).isPresent());
    }

    @Test
    void takesTheSlipsOfRealModelsWithoutAWord() {
        String sender = """
                'out': { // saved by hand
                  'ClassName ': 'com.supermap.bdt.streaming.sender.ConsoleSender ', 'bitmap$0': false,
                  'caption': '', 'description': null, 'source': '', 'parallelism': '1', 'PrevNodes': ['in',],
                  'formatter': {'className': 'GeoJsonFormatter', 'separator': ',', 'isJsonArray': 'true'},
                }""";

        assertThat(compile("\uFEFF" + model(file("in"), sender)).diagnostics()).isEmpty();
    }

    @Test
    void anUnknownKeyIsAWarningWithTheNearestKey() {
        Compilation compilation = compile(model(file("in"), with("'paralelism': 2", console("out", "in"))));

        assertThat(compilation.plan()).isPresent();
        assertThat(messages(compilation)).containsExactly("unknown key `paralelism` in node `out` is ignored");
        assertThat(compilation.warnings().get(0).hint()).isEqualTo("did you mean `parallelism`?");
    }

    @Test
    void aMissingKeyPointsAtItsNode() {
        Diagnostic error = error(compile(model(file("in"), node("out", "FileSender", "", "in"))));

        assertThat(error.message()).isEqualTo("node `out` needs the key `filePath`");
        assertThat(underlined(error)).isEqualTo("\"out\"");
    }

    @Test
    void anUnknownFormatterGetsTheNearest() {
        assertThat(error(compile(SOUND.replace("CSVFormatter", "CSVFormater"))).hint())
                .isEqualTo("did you mean `CSVFormatter`?");
    }

    @Test
    void aNodeGivenTwiceIsAnError() {
        assertThat(error(compile(model(file("in"), console("out", "in"), console("out", "in"))))
                        .message())
                .isEqualTo("the key `out` is given twice");
    }

    @Test
    void tooManyNodesAreRefusedWithTheKeyThatAllowsThem() {
        Diagnostic error = error(compile(with("'tracklight': {'maxNodes': 1}", SOUND)));

        assertThat(error.message()).isEqualTo("the model has 2 nodes, and the limit is 1");
        assertThat(error.hint()).contains("tracklight.maxNodes");
    }
}
