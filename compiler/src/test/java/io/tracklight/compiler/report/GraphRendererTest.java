package io.tracklight.compiler.report;

import static io.tracklight.compiler.Models.console;
import static io.tracklight.compiler.Models.file;
import static io.tracklight.compiler.Models.filter;
import static io.tracklight.compiler.Models.model;
import static io.tracklight.compiler.Models.plan;
import static io.tracklight.compiler.Models.with;
import static org.assertj.core.api.Assertions.assertThat;

import io.tracklight.compiler.InModelFolder;
import io.tracklight.plan.Plan;
import org.junit.jupiter.api.Test;

class GraphRendererTest extends InModelFolder {
    private static final String ODD_NAME = model(file("in"), console("<b>\\\"x\\\\", "in"));

    @Test
    void textShowsComponentsGroupingsAndFields() {
        String model =
                model(file("in"), with("'parallelism': 4", filter("east", "[x] > 0", "in")), console("out", "east"));

        assertThat(GraphRenderer.render(plan(compile(model)), GraphRenderer.Format.TEXT))
                .isEqualTo("""
                topology buses

                in  SingleTextFileReceiver  spout, 1 task
                  -> east  fields(id)
                     id TEXT, x DOUBLE, y DOUBLE

                east  FeatureFilter  bolt, 4 tasks
                  -> out  fields(id)
                     id TEXT, x DOUBLE, y DOUBLE

                out  ConsoleSender  bolt, 1 task
                """);
    }

    @Test
    void aStreamWithNoIdIsShuffled() {
        Plan plan = plan(compile(model(file("in").replace("'idFieldName': 'id', ", ""), console("out", "in"))));

        assertThat(GraphRenderer.render(plan, GraphRenderer.Format.TEXT)).contains("-> out  shuffle");
    }

    @Test
    void inDotANameStaysText() {
        assertThat(GraphRenderer.render(plan(compile(ODD_NAME)), GraphRenderer.Format.DOT))
                .contains(
                        "n1 [shape=box, label=\"<b>\\\"x\\\\\\nConsoleSender",
                        "n0 -> n1 [label=\"fields(id)\\nid TEXT");
    }

    @Test
    void inMermaidANameStaysText() {
        assertThat(GraphRenderer.render(plan(compile(ODD_NAME)), GraphRenderer.Format.MERMAID))
                .contains("n1[\"#60;b#62;#34;x#92;<br>ConsoleSender", "n0 -->|\"fields(id)<br>id TEXT");
    }
}
