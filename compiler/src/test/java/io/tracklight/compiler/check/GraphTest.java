package io.tracklight.compiler.check;

import static io.tracklight.compiler.Models.console;
import static io.tracklight.compiler.Models.error;
import static io.tracklight.compiler.Models.file;
import static io.tracklight.compiler.Models.filter;
import static io.tracklight.compiler.Models.messages;
import static io.tracklight.compiler.Models.model;
import static io.tracklight.compiler.Models.plan;
import static io.tracklight.compiler.Models.with;
import static org.assertj.core.api.Assertions.assertThat;

import io.tracklight.compiler.Compilation;
import io.tracklight.compiler.InModelFolder;
import io.tracklight.model.Diagnostic;
import io.tracklight.plan.Plan;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GraphTest extends InModelFolder {
    @Test
    void anEdgeMayBeWrittenAtEitherEndOrBoth() {
        Plan plan = plan(compile(model(
                with("'nextNodes': ['a', 'b']", file("in")), console("a"), console("b", "in"), console("c", "in"))));

        assertThat(plan.readersOf("in")).hasSize(3).allMatch(reader -> reader.inputs()
                .equals(List.of("in")));
    }

    @Test
    void edgesReachANodeByItsNameOrItsKey() {
        Plan plan = plan(compile(model(with("'name': '公交'", file("in")), console("a", "公交"), console("b", "in"))));

        assertThat(plan.readersOf("公交")).hasSize(2);
    }

    @Test
    void aDanglingEdgeIsOneErrorWithTheNearestNode() {
        Diagnostic error = error(compile(model(with("'nextNodes': ['consol']", file("in")), console("console"))));

        assertThat(error.message()).isEqualTo("no node is named `consol`");
        assertThat(error.hint()).isEqualTo("did you mean `console`?");
    }

    @Test
    void aCycleIsSpelledOut() {
        String model = model(
                file("in"),
                filter("a", "true", "in", "c"),
                filter("b", "true", "a"),
                filter("c", "true", "b"),
                console("out", "c"));

        assertThat(error(compile(model)).message()).isEqualTo("these nodes form a cycle: `a` -> `b` -> `c` -> `a`");
    }

    @Test
    void aNodeThatFeedsItselfIsACycle() {
        assertThat(error(compile(model(file("in"), filter("a", "true", "in", "a"), console("out", "a"))))
                        .message())
                .endsWith("`a` -> `a`");
    }

    @Test
    void aReceiverHasNoInput() {
        String model =
                model(with("'nextNodes': ['b']", file("a")), file("b").replace("[]", "['a']"), console("out", "b"));

        assertThat(error(compile(model)).message())
                .isEqualTo("the receiver `b` cannot have an input, but `a` feeds it");
    }

    @Test
    void aSenderHasNoOutput() {
        assertThat(error(compile(model(file("in"), console("a", "in"), console("b", "a"))))
                        .message())
                .isEqualTo("the sender `a` cannot have an output, but it feeds `b`");
    }

    @Test
    void onlyTheFirstOfAChainThatNothingFeedsIsReported() {
        assertThat(error(compile(model(filter("a", "[x] > 1"), console("out", "a"))))
                        .message())
                .isEqualTo("nothing feeds `a`");
    }

    @Test
    void aDeadEndIsAWarning() {
        Compilation compilation = compile(model(file("in"), filter("a", "[x] > 1", "in")));

        assertThat(compilation.plan()).isPresent();
        assertThat(messages(compilation)).containsExactly("nothing reads `a`, so its records go nowhere");
    }

    @Test
    void aCopiedNodeThatKeptItsNameIsAnError() {
        assertThat(error(compile(model(file("in"), console("a", "in"), with("'name': 'a'", console("b", "in")))))
                        .message())
                .isEqualTo("two nodes are named `a`");
    }

    @ParameterizedTest
    @ValueSource(strings = {"__acker", "$checkpointspout", "in/out", "a\\nb"})
    void aNameMustSuitStorm(String name) {
        assertThat(error(compile(model(file("in"), console(name, "in")))).message())
                .startsWith("Storm cannot take");
    }
}
