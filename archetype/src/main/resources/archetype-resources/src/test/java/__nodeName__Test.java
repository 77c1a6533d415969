package ${package};

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.tracklight.api.ModelTestResult;
import io.tracklight.data.Field;
import io.tracklight.data.FieldType;
import io.tracklight.data.Role;
import io.tracklight.data.Schema;
import io.tracklight.node.OperatorPlan;
import io.tracklight.testkit.OperatorHarness;
import io.tracklight.testkit.Planned;
import io.tracklight.testkit.Planning;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class ${nodeName}Test {
    private static final Schema BUSES = Schema.of(
                    new Field("bus", FieldType.TEXT), new Field("speed", FieldType.DOUBLE))
            .withRole(Role.ID, 0);

    private static Planned<OperatorPlan> watching(String field) {
        return Planning.here().operator(new ${nodeName}(), "{\"fieldName\": \"" + field + "\"}", BUSES);
    }

    /** Runs every test file in the folder, as {@code tracklight test} does. */
    @TestFactory
    Stream<DynamicTest> modelTestsPass() throws IOException {
        return ModelTestResult.of(Path.of("models")).stream().map(test -> dynamicTest(test.name(), test::assertPassed));
    }

    /** The harness saves the state after each record, and restores it into a new task. */
    @Test
    void peakOutlastsARestart() {
        OperatorHarness node = new OperatorHarness(watching("speed").plan(), BUSES);

        node.processEach(List.of("7", 50.0), List.of("7", 20.0));

        assertThat(node.rows()).containsExactly(List.of("7", 50.0, 50.0), List.of("7", 20.0, 50.0));
    }

    @Test
    void textCannotBeWatched() {
        assertThat(watching("bus").errors()).containsExactly("`bus` is not a number");
    }
}
