package io.tracklight.expression;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Whatever is typed ends in a result or a diagnostic. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class RandomTextTest {
    private static final List<String> VALUES = List.of(
            ("[id] [line] [speed] [seats] [driver] [time] [trip] [trip.stops] [trip.delay] [trip.stops[0]] [trip.no] "
                            + "0 -1 2.5 1e308 -9223372036854775808 9223372036854775807 true null word '' 'a' '😀' "
                            + "'yyyy' 'UTC' '(' position() fromEpochSeconds(-6e10)")
                    .split(" ", -1));
    private static final List<String> OPERATORS = List.of("+ - * / % = != < >= && || IN MATCHES".split(" ", -1));
    private static final List<String> SCRAPS =
            List.of("( ) [ ] , . ' \" ! \\ { } {9} ? e 😀 \ud83d NOT IS NULL ISNULL EXISTS if( (?i)".split(" ", -1));
    private static final List<Builtin> FUNCTIONS = Builtins.GROUPS.stream()
            .flatMap(group -> group.functions().stream())
            .toList();

    private final SplittableRandom random = new SplittableRandom(2);

    @Test
    void scraps() {
        for (int i = 0; i < 10_000; i++) {
            StringBuilder text = new StringBuilder();
            for (int piece = random.nextInt(8); piece > 0; piece--) {
                text.append(pick(pick(List.of(VALUES, OPERATORS, SCRAPS)))).append(pick(List.of("", " ")));
            }
            attempt(text.toString());
        }
    }

    @Test
    void wellFormedTextOfAnyTypes() {
        int compiled = 0;
        for (int i = 0; i < 20_000; i++) {
            compiled += attempt(wellFormed(1 + i % 2)) ? 1 : 0;
        }
        assertThat(compiled).isGreaterThan(1000);
    }

    private String wellFormed(int depth) {
        if (depth == 0) {
            return pick(VALUES);
        }
        if (random.nextInt(3) == 0) {
            return "(" + wellFormed(depth - 1) + " " + pick(OPERATORS) + " " + wellFormed(random.nextInt(depth)) + ")";
        }
        Builtin function = pick(FUNCTIONS);
        return IntStream.range(random.nextInt(2), function.parameters().size())
                .mapToObj(i -> wellFormed(random.nextInt(depth)))
                .collect(Collectors.joining(", ", function.name() + "(", ")"));
    }

    private static boolean attempt(String text) {
        try {
            return Table.BUS.diagnostics(text).isEmpty();
        } catch (RuntimeException e) {
            throw new AssertionError(text, e);
        }
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
