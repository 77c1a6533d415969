package io.tracklight.compiler;

import static io.tracklight.compiler.Models.file;
import static io.tracklight.compiler.Models.filter;
import static io.tracklight.compiler.Models.geofence;
import static io.tracklight.compiler.Models.listener;
import static io.tracklight.compiler.Models.model;
import static io.tracklight.compiler.Models.node;
import static io.tracklight.compiler.Models.with;
import static io.tracklight.compiler.Models.writer;
import static org.assertj.core.api.Assertions.assertThat;

import io.tracklight.compiler.report.DiagnosticRenderer;
import java.util.List;
import java.util.SplittableRandom;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class MutatedModelsTest extends InModelFolder {
    private static final int ROUNDS = Integer.getInteger("tracklight.mutations", 1000);
    private static final Pattern VALUE = Pattern.compile("'[^']*'|\\d+|\\['[^\\[\\]]*]");
    private static final List<String> ODD_VALUES = List.of(
            "null",
            "true",
            "[]",
            "{}",
            "[[]]",
            "[null]",
            "''",
            "' '",
            "0",
            "-1",
            "1e400",
            "2147483647",
            "'${X}'",
            "'${X:-}'",
            "'\\u0000'",
            "'\\ud800'",
            "'/'",
            "'.'",
            "'C:\\\\x'",
            "'file:/%'",
            "'file://a/b'",
            "'s3://b'",
            "'in'",
            "'fence'",
            "'__a'",
            "'GEOMETRY'",
            "'DATETIME'",
            "'REGION'",
            "'JsonFormatter'",
            "'GeoJsonFormatter'",
            "'GeoFilter'",
            "'FeatureMapMapper'",
            "'password'");
    private static final String NOISE = "{}[]',:\\/*$\n\r\t 0e-\u0001中";
    private static final String SOUND = with(
            "'version': 9000, 'sparkParameter': {'checkPointDir': 'tmp', 'interval': 5000},\n"
                    + "'tracklight': {'name': 'a', 'workers': 1, 'deadLetters': 'bad.jsonl', 'stormConfig': {'a': 1}}",
            model(
                    with("'name': 'in', 'nextNodes': ['fast']", file("in")),
                    listener("live"),
                    with("'parallelism': 2", filter("fast", "[x] * 2 > ${LEAST:-1} && ([id] IN a,b)", "in", "live")),
                    node(
                            "add",
                            "FeatureInsertMapper",
                            "'insertIndex': 1, 'fieldName': 'z', 'nType': 'DOUBLE', 'expression': '[y] + 1'",
                            "fast"),
                    geofence("fence", "add"),
                    node("drop", "FeatureDeleteMapper", "'deleteFieldNames': ['z']", "fence"),
                    with(
                            "'whenDown': 'skip', 'formatter': {'className': 'CSVFormatter', 'separator': ';'}",
                            writer("out", "out.txt", "drop"))));

    @Test
    void endInAPlanOrAnErrorThatCanBeShown() {
        assertThat(compile(SOUND).diagnostics()).isEmpty();
        SplittableRandom random = new SplittableRandom(1);
        int planned = 0;
        for (int round = 0; round < ROUNDS; round++) {
            String model = SOUND;
            for (int edits = random.nextInt(1, 4); edits > 0; edits--) {
                model = mutate(model, random);
            }
            try {
                Compilation compilation = compile(model, options().withCluster(round % 7 == 0));
                assertThat(compilation.plan().isEmpty())
                        .isEqualTo(!compilation.errors().isEmpty());
                assertThat(compilation.diagnostics())
                        .allMatch(found -> !found.hint().isBlank());
                assertThat(new DiagnosticRenderer(false)
                                .render(compilation.diagnostics())
                                .chars())
                        .noneMatch(c -> c != '\n' && Character.isISOControl(c));
                planned += compilation.plan().isPresent() ? 1 : 0;
            } catch (RuntimeException | AssertionError e) {
                throw new AssertionError("round " + round + ":\n" + model, e);
            }
        }
        assertThat(planned).isBetween(ROUNDS / 100, ROUNDS / 2);
    }

    private static String mutate(String model, SplittableRandom random) {
        int at = random.nextInt(model.length());
        List<MatchResult> values = VALUE.matcher(model).results().toList();
        if (random.nextInt(5) == 0 || values.isEmpty()) {
            int end = random.nextInt(20) == 0 ? model.length() : at + random.nextInt(2);
            return model.substring(0, at) + NOISE.charAt(random.nextInt(NOISE.length())) + model.substring(end);
        }
        List<MatchResult> inner = values.stream()
                .filter(value -> !model.startsWith(":", value.end()))
                .toList();
        MatchResult replaced = pick(inner.isEmpty() || random.nextInt(5) == 0 ? values : inner, random);
        String replacement = random.nextBoolean()
                ? pick(ODD_VALUES, random)
                : pick(values, random).group();
        return model.substring(0, replaced.start()) + replacement + model.substring(replaced.end());
    }

    private static <T> T pick(List<T> choices, SplittableRandom random) {
        return choices.get(random.nextInt(choices.size()));
    }
}
