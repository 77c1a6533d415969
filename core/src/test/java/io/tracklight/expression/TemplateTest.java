package io.tracklight.expression;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tracklight.data.Batch;
import io.tracklight.data.Column;
import io.tracklight.data.DoubleColumn;
import io.tracklight.data.Field;
import io.tracklight.data.FieldType;
import io.tracklight.data.Origins;
import io.tracklight.data.Schema;
import io.tracklight.data.Source;
import io.tracklight.data.TextColumn;
import io.tracklight.model.Text;
import io.tracklight.node.FolderContext;
import io.tracklight.node.PlanContext;
import io.tracklight.node.Unplannable;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class TemplateTest {
    private static final Schema SCHEMA =
            Schema.of(new Field("bus line", FieldType.TEXT), new Field("speed", FieldType.DOUBLE));

    private final PlanContext context = new FolderContext(Path.of(""));

    private List<String> fill(String template, @Nullable String line) {
        Origins.Builder origins = new Origins.Builder(1, 0);
        origins.add(Source.of("test", "test"), 1, 0, 0, new byte[0], 0, 0);
        DoubleColumn.Builder speed = new DoubleColumn.Builder(1);
        speed.set(0, 12.5);
        Batch batch = new Batch(new Column[] {TextColumn.of(Arrays.asList(line)), speed.build(1)}, origins.build());
        return Template.compile(Text.of(template), SCHEMA, context).fill(batch, value -> "<" + value + ">");
    }

    @Test
    void valuesAreEscapedAndNeverReadAsPlaces() {
        assertThat(fill("[[$1] [bus line]: [SPEED] km/h", "[speed]")).containsExactly("[$1] <[speed]>: <12.5> km/h");
    }

    @Test
    void nullIsEmpty() {
        assertThat(fill("a/[bus line]/b", null)).containsExactly("a//b");
    }

    @Test
    void mistakesPointAtTheirPlace() {
        assertThatThrownBy(() -> fill("at [sped]", "")).isInstanceOf(Unplannable.class);
        assertThatThrownBy(() -> fill("at [speed", "")).isInstanceOf(Unplannable.class);

        assertThat(context.diagnostics().all())
                .extracting(found -> found.span().from() + ": " + found.message())
                .containsExactly("3: unknown field `sped`", "3: this `[` starts no `[field]`");
    }
}
