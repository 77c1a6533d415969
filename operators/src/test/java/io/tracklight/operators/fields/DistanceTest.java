package io.tracklight.operators.fields;

import static io.tracklight.testkit.Batches.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.tracklight.data.FeatureType;
import io.tracklight.data.Schema;
import io.tracklight.node.OperatorPlan;
import io.tracklight.testkit.OperatorHarness;
import io.tracklight.testkit.Planned;
import io.tracklight.testkit.Planning;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Distances are metres on the ground, whatever the stream's CRS. */
class DistanceTest {
    private static Planned<OperatorPlan> plan(int epsg, String coordinates) {
        String json = "{\"fieldName\": \"d\", \"expression\": \"distance(" + coordinates + ")\"}";
        return Planning.here()
                .operator(new FeatureInsertMapper(), json, Schema.of().withPosition(FeatureType.POINT, epsg));
    }

    /** Along the equator or a central meridian, where a projection's scale is its stated one. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            3857 | 0, 0, 1000, 0 | 1000
            4490 | 116, 0, 117, 0 | 111319.49
            32650 | 500000, 4400000, 500000, 4409996 | 10000
            4527 | 39500000, 4400000, 39500000, 4410000 | 10000
            """)
    void measuresInAnyCrs(int epsg, String coordinates, double metres) {
        OperatorHarness harness = new OperatorHarness(plan(epsg, coordinates).plan(), Schema.of()).process(row());
        assertThat((Double) harness.rows().get(0).get(0)).isCloseTo(metres, within(0.01));
    }

    @Test
    void anUnknownCrsIsACompileError() {
        assertThat(plan(999_999, "0, 0, 1, 1").errors()).containsExactly("distances cannot be measured in EPSG:999999");
    }
}
