package io.tracklight.studio.live;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FollowerTest {
    @TempDir
    Path folder;

    private static long number(Feature feature) {
        return (Long) Values.of(feature, "n"::equals).get("n");
    }

    private static List<Long> numbers(Follower.Step step) {
        return step.features().stream().map(FollowerTest::number).toList();
    }

    @Test
    void itGetsEveryUpdateUntilItFallsBehindAndThenTheLatest() throws IOException {
        try (Bench bench = new Bench(folder, 1 << 30)) {
            Follower follower = new Follower(bench.layers, "a", true);
            follower.next();
            Stream.of("'id':1,'n':1", "'id':1,'n':2", "'id':2,'n':3").forEach(state -> bench.send("a", state));
            assertThat(numbers(follower.next())).containsExactly(1L, 2L, 3L);

            Stream.of("'id':1,'n':4", "'id':1,'n':5").forEach(state -> bench.send("a", state));
            bench.pass(6);
            assertThat(numbers(follower.next())).containsExactly(5L);
            assertThat(follower.next().features()).isEmpty();
        }
    }

    @Test
    void oneThatNeverCatchesUpStillGetsEveryFeature() throws IOException {
        try (Bench bench = new Bench(folder, 1 << 30)) {
            Follower follower = new Follower(bench.layers, "a", false);
            Set<String> met = new HashSet<>();
            for (int round = 0; round < 4; round++) {
                for (int id = 0; id < 20; id++) {
                    bench.send("a", "'id':" + id + ",'ballast':'" + "x".repeat(110_000) + "'");
                }
                bench.pass(6);
                List<Feature> step = follower.next().features();
                assertThat(step).hasSize(5);
                step.forEach(feature -> met.add(feature.id()));
            }
            assertThat(met).hasSize(20);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 6})
    void howeverItLagsItNeverGoesBackAndEndsWithTheLayersStates(int seed) throws IOException {
        SplittableRandom random = new SplittableRandom(seed);
        try (Bench bench = new Bench(folder, seed % 2 == 0 ? 6 << 20 : 1 << 30)) {
            bench.choose("a", "{'timeoutSeconds':12}");
            Follower follower = new Follower(bench.layers, "a", true);
            Map<String, Long> mirror = new HashMap<>();
            for (int n = 0; n < 1000; n++) {
                String id = random.nextInt(10) == 0 ? "null" : "" + random.nextInt(1 + random.nextInt(200));
                bench.send("a", "'id':" + id + ",'n':" + n + ",'ballast':'" + "x".repeat(random.nextInt(40_000)) + "'");
                if (random.nextInt(60) == 0) {
                    bench.pass(random.nextInt(random.nextInt(20) == 0 ? 100 : 7));
                }
                if (random.nextInt(10 * seed) == 0) {
                    apply(follower.next(), mirror);
                }
            }
            boolean more = true;
            while (more) {
                more = apply(follower.next(), mirror);
            }
            assertThat(mirror)
                    .isEqualTo(
                            bench.features("a").stream().collect(Collectors.toMap(Feature::id, FollowerTest::number)));
        }
    }

    private static boolean apply(Follower.Step step, Map<String, Long> mirror) {
        if (step.reset()) {
            mirror.clear();
        }
        for (Feature feature : step.features()) {
            Long before = mirror.put(feature.id(), number(feature));
            if (before != null) {
                assertThat(feature.keyed())
                        .as("only a feature with an ID comes again")
                        .isTrue();
                assertThat(number(feature)).isGreaterThanOrEqualTo(before);
            }
        }
        step.removed().forEach(mirror::remove);
        return step.more();
    }
}
