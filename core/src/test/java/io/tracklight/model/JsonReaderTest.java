package io.tracklight.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class JsonReaderTest {
    private final Diagnostics diagnostics = new Diagnostics();

    private static String under(Span span) {
        return span.text().substring(span.from(), span.to());
    }

    @Test
    void offsetsSurviveEscapes() {
        Key<Text> filter = Key.required("filter", ValueType.EXPRESSION, "");
        Text text = new Binder(diagnostics)
                .bind("{ \"filter\" : \"\\\"\\u00e9\\\" == [naem]\" }", List.of(filter))
                .orElseThrow()
                .get(filter);

        assertThat(text.value()).isEqualTo("\"é\" == [naem]");
        assertThat(under(text.span(7, 13))).isEqualTo("[naem]");
        assertThat(under(text.span(1, 2))).isEqualTo("\\u00e9");
    }

    @Test
    void takesCommentsTrailingCommasAndAByteOrderMark() {
        String text = "\uFEFF{ // why\r\n \"a\": [1.5, true, null,], /* and */ \"b\": {},\r\n}";
        Json.Members root =
                (Json.Members) JsonReader.read("m", text, diagnostics).orElseThrow();

        assertThat(root.members())
                .extracting(member -> under(member.key().span()))
                .containsExactly("\"a\"", "\"b\"");
        assertThat(((Json.Items) root.members().get(0).value()).items())
                .extracting(item -> under(item.span()))
                .containsExactly("1.5", "true", "null");
        assertThat(under(root.members().get(1).value().span())).isEqualTo("{}");
        assertThat(root.span().column()).isEqualTo(1);
    }

    static Stream<Arguments> mistakes() {
        return Stream.of(
                arguments("", "1:1", "the file is empty"),
                arguments("{\"a\": Fcal}", "1:7", "this word has no quotes"),
                arguments("{\"a\": ${PORT}}", "1:7", "a variable stands outside quotes"),
                arguments("{\"a\": \"open,\n\"b\": 1}", "1:7", "no closing quote"),
                arguments("{\"a\": \"open", "1:7", "no closing quote"),
                arguments("{\"a\": \"x\"\n \"b\": 1}", "1:10", "expected a `,`"),
                arguments("{\"a\": \"C:\\data\"}", "1:10", "unknown escape"),
                arguments("{\"a\": \"x\ty\"}", "1:9", "control character"),
                arguments("{\"a\": {\"b\": 1}", "1:1", "the file ends"),
                arguments("{\"a\": [1}", "1:9", "closes nothing"),
                arguments("{a: 1}", "1:2", "a key in double quotes"),
                arguments("{\"a\" 1}", "1:6", "expected a `:`"),
                arguments("{\"a\": 007}", "1:7", "not a number"),
                arguments("{\"a\": 'x'}", "1:7", "expected a value"),
                arguments("{} /* open", "1:3", "never closed"),
                arguments("{} {}", "1:4", "more follows"),
                arguments("{\"a\": 1,\n\"a\": 2}", "2:1", "given twice"),
                arguments("[".repeat(101), "1:101", "nested more than 100 deep"));
    }

    @ParameterizedTest
    @MethodSource("mistakes")
    void pointsAtTheMistake(String text, String place, String cause) {
        JsonReader.read("m", text, diagnostics);

        assertThat(diagnostics.all())
                .singleElement()
                .asString()
                .startsWith("m:" + place + ": error")
                .contains(cause);
    }
}
