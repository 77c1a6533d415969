package io.tracklight.operators.tracks;

import static io.tracklight.operators.tracks.Fixes.TIMED;
import static io.tracklight.operators.tracks.Fixes.fix;
import static io.tracklight.operators.tracks.Fixes.metres;
import static io.tracklight.operators.tracks.Fixes.number;
import static io.tracklight.testkit.Batches.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.tracklight.data.FeatureType;
import io.tracklight.data.Schema;
import io.tracklight.testkit.OperatorHarness;
import org.junit.jupiter.api.Test;

class DistanceMapperTest {
    private static final Schema MERCATOR = TIMED.withPosition(FeatureType.POINT, 3857);

    @Test
    void givesKilometresNearAndFarAndNullForNoPosition() {
        OperatorHarness node = Fixes.run(new DistanceMapper(), "{'x':8.4,'y':49.0}")
                .process(
                        fix("a", 8.5, 49.1, 0),
                        fix("a", 8.4, 91, 0),
                        fix("a", -171.6, -49, 0),
                        row("a", null, 1.0, null));
        assertThat(number(node.rows().get(0), 4)).isCloseTo(metres(8.5, 49.1, 8.4, 49) / 1000, within(1e-6));
        assertThat(number(node.rows().get(1), 4)).isCloseTo(metres(-171.6, -49, 8.4, 49) / 1000, within(1e-6));
        assertThat(node.rows().get(2).get(4)).isNull();
        assertThat(node.output().reasons()).containsExactly("latitude out of range");
    }

    @Test
    void thePointMayBeInAnotherCrsThanTheStream() {
        OperatorHarness node = Fixes.run(new DistanceMapper(), "{'x':0,'y':1,'epsg':4326,'unit':'m'}", MERCATOR)
                .process(fix("a", 0, 0, 0));
        assertThat(number(node.rows().get(0), 4)).isCloseTo(metres(0, 0, 0, 1), within(1e-3));
    }

    @Test
    void doubtsAPointThatDoesNotFitTheCrs() {
        assertThat(Fixes.plan(new DistanceMapper(), "{'x':49,'y':139}", TIMED).errors())
                .containsExactly("the point is out of the range of EPSG:4326");
        assertThat(Fixes.plan(new DistanceMapper(), "{'x':8.4,'y':49}", MERCATOR)
                        .warnings())
                .containsExactly("`x` and `y` look like degrees, but are read in the stream's EPSG:3857");
    }
}
