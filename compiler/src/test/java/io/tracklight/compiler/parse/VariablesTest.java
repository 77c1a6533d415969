package io.tracklight.compiler.parse;

import static io.tracklight.compiler.Models.console;
import static io.tracklight.compiler.Models.error;
import static io.tracklight.compiler.Models.file;
import static io.tracklight.compiler.Models.filter;
import static io.tracklight.compiler.Models.listener;
import static io.tracklight.compiler.Models.model;
import static io.tracklight.compiler.Models.plan;
import static io.tracklight.compiler.Models.underlined;
import static io.tracklight.compiler.Models.with;
import static org.assertj.core.api.Assertions.assertThat;

import io.tracklight.compiler.InModelFolder;
import io.tracklight.model.Diagnostic;
import java.util.Map;
import org.junit.jupiter.api.Test;

class VariablesTest extends InModelFolder {
    private String topologyName(String written, Map<String, String> set, Map<String, String> environment) {
        String model = with("'tracklight': {'name': '" + written + "'}", model(file("in"), console("out", "in")));
        return plan(compile(model, options().withVariables(set).withEnvironment(environment)))
                .name();
    }

    @Test
    void setWinsOverTheEnvironmentAndThatOverTheDefault() {
        assertThat(topologyName("a-${N:-default}", Map.of("N", "set"), Map.of("N", "env")))
                .isEqualTo("a-set");
        assertThat(topologyName("${N:-default}-b", Map.of(), Map.of("N", "env")))
                .isEqualTo("env-b");
        assertThat(topologyName("${N:-default}", Map.of(), Map.of("N", ""))).isEqualTo("default");
        assertThat(topologyName("$${N}", Map.of(), Map.of())).isEqualTo("${N}");
    }

    @Test
    void aValueStaysText() {
        assertThat(topologyName("${N}", Map.of("N", "\", ${M}}"), Map.of())).isEqualTo("\", ${M}}");
    }

    @Test
    void anUnsetVariableIsOneErrorAndHidesNoOther() {
        String model = model(
                listener("in").replace("'port': 0", "'port': '${PORT}', 'description': 'uses ${OTHER}'"),
                filter("f", "[sped] > 1", "in"),
                console("out", "f"));

        assertThat(compile(model).diagnostics())
                .extracting(found -> underlined(found))
                .containsExactly("${PORT}", "[sped]");
    }

    @Test
    void aDiagnosticStillPointsIntoAnExpressionAfterAVariable() {
        String model = model(file("in"), filter("f", "[x] > ${LEAST:-1} && [sped] > 1", "in"), console("out", "f"));

        assertThat(underlined(error(compile(model)))).isEqualTo("[sped]");
    }

    @Test
    void aSetThatNoModelUsesIsAWarning() {
        String model = model(file("in"), filter("f", "[x] > ${LEAST:-1}", "in"), console("out", "f"));

        assertThat(compile(model, options().withVariables(Map.of("LAEST", "2"))).warnings())
                .extracting(Diagnostic::hint)
                .containsExactly("did you mean `LEAST`?");
    }
}
