package io.tracklight.operators.script;

import static io.tracklight.testkit.Batches.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.tracklight.data.Batch;
import io.tracklight.data.Field;
import io.tracklight.data.FieldType;
import io.tracklight.data.Schema;
import io.tracklight.format.json.JsonSyntax;
import io.tracklight.node.OperatorPlan;
import io.tracklight.testkit.Batches;
import io.tracklight.testkit.OperatorHarness;
import io.tracklight.testkit.Planned;
import io.tracklight.testkit.Planning;
import io.tracklight.testkit.RecordingOutput;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ScriptMapperIT {
    private static final Schema INPUT = Schema.of(
            new Field("id", FieldType.TEXT),
            new Field("n", FieldType.INT64),
            new Field("time", FieldType.DATETIME),
            new Field("extra", FieldType.ANY));
    private static final Instant TIME = Instant.parse("2027-05-01T08:00:00Z");

    private static Planned<OperatorPlan> plan(String script, String outputs) {
        String keys = "{\"script\": %s, \"timeLimit\": \"1s\", \"memoryLimit\": \"32MB\", \"outputFields\": [%s]}";
        String fields = outputs.replaceAll("(\\w+) (\\w+)", "{\"name\": \"$1\", \"nType\": \"$2\"}");
        return Planning.here().operator(new ScriptMapper(), keys.formatted(JsonSyntax.quote(script), fields), INPUT);
    }

    private static OperatorHarness node(String script, String outputs) {
        return new OperatorHarness(plan(script, outputs).plan(), INPUT);
    }

    /** Runs each piece of code for one record. A piece with no `;` is an expression. */
    private static OperatorHarness evaluate(String... code) {
        String script = Arrays.stream(code)
                .map(each -> "() => {" + (each.contains(";") ? "" : "return ") + each + "}")
                .collect(Collectors.joining(",", "return {out: [", "][record.n]()}"));
        return node(script, "out ANY")
                .process(IntStream.range(0, code.length)
                        .mapToObj(n -> row("a", n, TIME, null))
                        .toArray(List<?>[]::new));
    }

    private static List<String> results(OperatorHarness node) {
        return node.rows().stream().map(row -> String.valueOf(row.get(4))).toList();
    }

    @Test
    void setsDeclaredFieldsKeepsTheRestAndDropsOnNull() {
        OperatorHarness node = node("""
                        if (record.id === 'drop') return null;
                        if (record.id === 'same') return {};
                        return {n: record.n - 1n, later: new Date(record.time.getTime() + 1000),
                                parts: [...record.extra.list, record.time.getHours()]};
                        """, "n INT64, later DATETIME, parts ARRAY")
                .process(
                        row("big", Long.MAX_VALUE, TIME, Map.of("list", List.of("é", 0.5))),
                        row("drop", 1, TIME, null),
                        row("same", 2, null, null));

        assertThat(node.output().rejected()).isEmpty();
        assertThat(node.rows())
                .containsExactly(
                        row(
                                "big",
                                Long.MAX_VALUE - 1,
                                TIME,
                                Map.of("list", List.of("é", 0.5)),
                                TIME.plusSeconds(1),
                                List.of("é", 0.5, 8L)),
                        row("same", 2, null, null, null, null));
    }

    @Test
    void aResultThatDoesNotFitCostsItsRecord() {
        OperatorHarness node = node(
                        "return [{out: 1.5}, {out: '7'}, {uot: 1}, undefined, {out: 7}][record.n]", "out INT32")
                .process(IntStream.range(0, 5)
                        .mapToObj(n -> row("a", n, TIME, null))
                        .toArray(List<?>[]::new));

        assertThat(results(node)).containsExactly("7");
        assertThat(node.output().rejected())
                .extracting(RecordingOutput.Rejected::detail)
                .containsExactly(
                        "`out` is INT32, and cannot hold 1.5",
                        "`out` is INT32, and cannot hold the text \"7\"",
                        "`uot` is not declared",
                        "it must return an object, or null to drop the record");
    }

    @Test
    void aRunawayScriptCostsOneRecord() {
        OperatorHarness node = evaluate(
                "1",
                "while (true) { try { for (;;) {} } finally { continue } }",
                "2",
                "let all = []; while (true) all.push('x'.repeat(1e6) + all.length)",
                "new Uint8Array(1e9)",
                "(function down() { return 1 + down() })()",
                "let loop = {}; loop.self = loop; return loop",
                "'x'.repeat(2e6)",
                "3");

        assertThat(results(node)).containsExactly("1", "2", "3");
        assertThat(node.output().reasons())
                .hasSize(6)
                .startsWith(
                        "the script ran out of time", "the script ran out of memory", "the script ran out of memory");
    }

    @Test
    void nothingOutsideIsInReach() {
        OperatorHarness node = evaluate(
                "[typeof java, typeof Packages, typeof getClass, typeof load, typeof readFile, typeof eval].join()",
                "try { null.x } catch (e) { return typeof e.rhinoException + ',' + typeof e.javaException; }",
                "Date.now()",
                "new Date()",
                "new (new Date(0).constructor)()");

        assertThat(results(node)).hasSize(2).allMatch(types -> types.matches("(undefined,?)+"));
        assertThat(node.output().rejected()).hasSize(3).allMatch(each -> each.detail()
                .contains("cannot read the clock"));
    }

    @Test
    void nothingIsKeptFromOneRecordToTheNext() {
        List<String> places = List.of(
                "globalThis",
                "Math",
                "JSON",
                "Object.prototype",
                "Array.prototype.map",
                "Date",
                "Math.random",
                "Object.getPrototypeOf([].keys())",
                "Object.getPrototypeOf(Uint8Array)",
                "RegExp");
        OperatorHarness node = evaluate(Stream.concat(
                        places.stream()
                                .map(place ->
                                        "for (let keep of [p => Object.assign(p, {kept: 1}), p => Object.defineProperty(p, 'kept', {value: 1}),"
                                                + " p => Object.setPrototypeOf(p, {kept: 1})]) try { keep(" + place
                                                + ") } catch (e) {}; /(x)/.test('x')"),
                        Stream.of("RegExp.$1 + [" + String.join(", ", places) + "].filter(p => p.kept).length"))
                .toArray(String[]::new));

        assertThat(results(node)).hasSize(places.size() + 1).endsWith("0");
    }

    @Test
    void declarationsInALoopStartAnewInEachRound() {
        OperatorHarness node = node("""
        const seen = ['const'];
        for (const n of [1, 2]) {
          const twice = 2 * n;
          let first, second;
          if (n === 1) first = 'yes';
          seen.push(twice, first);
        }
        return {out: seen};
        """, "out ARRAY").process(row("a", 0, TIME, null));

        assertThat(results(node)).containsExactly("[const, 2, yes, 4, null]");
    }

    @Test
    void randomNumbersAreTheSameOnAReplay() {
        Batch batch = Batches.of(INPUT, row("a", 0, TIME, null), row("a", 0, TIME, null));

        List<String> numbers = results(
                node("return {out: Math.random()}", "out DOUBLE").process(batch).process(batch));

        assertThat(numbers.subList(0, 2)).doesNotHaveDuplicates().isEqualTo(numbers.subList(2, 4));
    }

    @Test
    void mistakesAreCompileErrors() {
        assertThat(plan("let a = 1;\nreturn {out: a +}", "out TEXT").error().message())
                .startsWith("line 2 of the script");
        assertThat(plan("return {}", "n TEXT").error().message()).isEqualTo("the field `n` is INT64, not TEXT");
        assertThat(plan("return {}", "a TEXT, a TEXT").error().message()).contains("a name of its own");
    }
}
