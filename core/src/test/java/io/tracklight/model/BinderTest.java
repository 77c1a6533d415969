package io.tracklight.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.tracklight.data.FieldType;
import java.nio.charset.Charset;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class BinderTest {
    private static final Key<Integer> PORT = Key.required("port", ValueType.PORT, "Where to listen.");
    private static final Key<Text> FIELD =
            Key.withDefault("jdniName", ValueType.NAME, "\"usual\"", "").alias("jndiName");

    private final Diagnostics diagnostics = new Diagnostics();

    private Optional<Settings> bind(String json, Key<?>... keys) {
        return new Binder(diagnostics).bind(json.replace('`', '"'), List.of(keys));
    }

    private List<String> messages() {
        return diagnostics.all().stream().map(Diagnostic::message).toList();
    }

    static Stream<Arguments> values() {
        return Stream.of(
                arguments(ValueType.VERBATIM, "` `", " "),
                arguments(ValueType.TEXT, "` a `", "a"),
                arguments(ValueType.TEXT, "4", "4"),
                arguments(ValueType.BOOLEAN, "`TRUE`", true),
                arguments(ValueType.NUMBER, "` -1.5e2`", -150.0),
                arguments(ValueType.PORT, "`9200`", 9200),
                arguments(ValueType.PORT, "80.0", 80),
                arguments(ValueType.DURATION, "5000", Duration.ofSeconds(5)),
                arguments(ValueType.DURATION, "`1.5 min`", Duration.ofSeconds(90)),
                arguments(ValueType.SIZE, "`64MB`", 64L << 20),
                arguments(ValueType.CHARSET, "`gbk`", Charset.forName("GBK")),
                arguments(ValueType.ZONE, "`Asia/Shanghai`", ZoneId.of("Asia/Shanghai")),
                arguments(ValueType.FIELD_TYPE, "`int`", FieldType.INT32),
                arguments(ValueType.listOf(ValueType.TEXT), "[`a`, `b`]", List.of("a", "b")),
                arguments(ValueType.listOf(ValueType.TEXT), "`alone`", List.of("alone")),
                arguments(ValueType.JSON, "{`a`: [1, 2.0, true, `x`]}", Map.of("a", List.of(1L, 2.0, true, "x"))));
    }

    @ParameterizedTest
    @MethodSource("values")
    void readsEachType(ValueType<Object> type, String json, Object expected) {
        Key<Object> key = Key.required("k", type, "");

        assertThat(bind("{`k`: " + json + "}", key).orElseThrow().get(key)).isEqualTo(expected);
    }

    static Stream<Arguments> misfits() {
        return Stream.of(
                arguments(ValueType.PORT, "70000", "a whole number from 0 to 65535, not `70000`"),
                arguments(ValueType.PORT, "1.5", "not `1.5`"),
                arguments(ValueType.PORT, "1e999999999", "a whole number"),
                arguments(ValueType.NUMBER, "`NaN`", "a number"),
                arguments(ValueType.NUMBER, "1e999", "a number"),
                arguments(ValueType.BOOLEAN, "`yes`", "`true` or `false`"),
                arguments(ValueType.DURATION, "`5 weeks`", "a duration"),
                arguments(ValueType.DURATION, "-1", "a duration"),
                arguments(ValueType.SIZE, "`9999999999999TB`", "a size"),
                arguments(ValueType.CHARSET, "`utf 9`", "a charset"),
                arguments(ValueType.ZONE, "`Beijing`", "a time zone"),
                arguments(ValueType.TEXT, "[]", "text, not a list"),
                arguments(ValueType.object(PORT), "1", "an object, not `1`"),
                arguments(ValueType.listOf(ValueType.TEXT), "[null]", "an item of `k` must be text"));
    }

    @ParameterizedTest
    @MethodSource("misfits")
    void saysWhatAValueMustBe(ValueType<Object> type, String json, String message) {
        assertThat(bind("{`k`: " + json + "}", Key.required("k", type, ""))).isEmpty();
        assertThat(messages()).singleElement().asString().contains(message);
    }

    @Test
    void pathsLoseTheSlipsOfIServersExamples() {
        Key<List<Text>> paths = Key.required("paths", ValueType.listOf(ValueType.PATH), "");

        assertThat(bind("{`paths`: [`'hdfs:///data/'`, `Z: \\\\airport.udb `]}", paths)
                        .orElseThrow()
                        .get(paths))
                .extracting(Text::value)
                .containsExactly("hdfs:///data/", "Z:\\airport.udb");
    }

    @Test
    void keysMatchInAnyCaseAndSpelling() {
        Settings settings = bind("{`Port `: 1, `JNDIName`: `mine`, `bitmap$0`: false}", PORT, FIELD)
                .orElseThrow();

        assertThat(settings.get(PORT)).isEqualTo(1);
        assertThat(settings.get(FIELD).value()).isEqualTo("mine");
        assertThat(messages()).isEmpty();
    }

    @Test
    void twoSpellingsOfOneKeyAreAnError() {
        assertThat(bind("{`port`: 1, `Port`: 2}", PORT)).isEmpty();
        assertThat(messages()).containsExactly("the key `Port` is given twice");
    }

    @Test
    void aDefaultServesForNullAndPointsAtItsObject() {
        Settings settings = bind("{`jdniName`: null}", FIELD).orElseThrow();

        assertThat(settings.has(FIELD)).isFalse();
        assertThat(settings.get(FIELD).value()).isEqualTo("usual");
        assertThat(settings.get(FIELD).span(0, 2)).isEqualTo(settings.span());
    }

    @Test
    void aMistypedKeyGetsTheNearestOne() {
        assertThat(bind("{`prot`: 1}", PORT)).isEmpty();

        assertThat(messages())
                .containsExactly("unknown key `prot` in the object is ignored", "the object needs the key `port`");
        assertThat(diagnostics.all().get(0).hint()).isEqualTo("did you mean `port`?");
    }
}
