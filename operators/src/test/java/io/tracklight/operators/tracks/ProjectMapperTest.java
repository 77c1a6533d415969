package io.tracklight.operators.tracks;

import static io.tracklight.operators.tracks.Fixes.TIMED;
import static io.tracklight.operators.tracks.Fixes.fix;
import static io.tracklight.operators.tracks.Fixes.metres;
import static io.tracklight.operators.tracks.Fixes.number;
import static io.tracklight.testkit.Batches.row;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.tracklight.data.FeatureType;
import io.tracklight.data.Field;
import io.tracklight.data.FieldType;
import io.tracklight.data.Role;
import io.tracklight.data.Schema;
import io.tracklight.node.OperatorPlan;
import io.tracklight.testkit.OperatorHarness;
import org.junit.jupiter.api.Test;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.io.WKTReader;

class ProjectMapperTest {
    @Test
    void movesPointsToWebMercator() {
        OperatorHarness node = Fixes.run(new ProjectMapper(), "{'epsg':3857}")
                .process(fix("a", 180, 60, 0), fix("a", 0, 91, 0), row("a", 1.0, null, null));
        assertThat(number(node.rows().get(0), 1)).isCloseTo(20037508.343, within(1e-3));
        assertThat(number(node.rows().get(0), 2)).isCloseTo(8399737.890, within(1e-3));
        assertThat(node.rows().get(1)).containsExactly("a", null, null, null);
        assertThat(node.output().reasons()).containsExactly("latitude out of range");
    }

    @Test
    void movesPointsToUtmAndDistancesStayTheSame() {
        OperatorPlan project =
                Fixes.plan(new ProjectMapper(), "{'epsg':32632}", TIMED).plan();
        OperatorHarness utm = new OperatorHarness(project, TIMED).process(fix("a", 9, 0, 0), fix("a", 8.4, 49, 0));
        assertThat(number(utm.rows().get(0), 1)).isCloseTo(500_000, within(1e-3));
        OperatorHarness distance = Fixes.run(new DistanceMapper(), "{'x':500000,'y':0,'unit':'m'}", project.output())
                .process(utm.output().batches().get(0));
        assertThat(number(distance.rows().get(1), 4)).isCloseTo(metres(9, 0, 8.4, 49), within(1e-3));
    }

    @Test
    void shiftsTheDatumForTheAreaOfTheNewCrs() {
        // Caister water tower, which would be over 100 m off with no shift.
        OperatorHarness node =
                Fixes.run(new ProjectMapper(), "{'epsg':27700}").process(fix("a", 1.716074, 52.658008, 0));
        assertThat(number(node.rows().get(0), 1)).isCloseTo(651409.8, within(5.0));
        assertThat(number(node.rows().get(0), 2)).isCloseTo(313177.4, within(5.0));
    }

    @Test
    void movesACopyOfEachLine() throws org.locationtech.jts.io.ParseException {
        Schema lines = Schema.of(new Field("shape", FieldType.GEOMETRY))
                .withRole(Role.GEOMETRY, 0)
                .withPosition(FeatureType.LINE, 4326);
        Geometry line = new WKTReader().read("LINESTRING (0 0, 180 0)");
        OperatorHarness node = Fixes.run(new ProjectMapper(), "{'epsg':3857}", lines)
                .process(row(line), row(new WKTReader().read("LINESTRING (0 0, 190 0)")));
        assertThat(((Geometry) requireNonNull(node.rows().get(0).get(0))).getLength())
                .isCloseTo(20037508.343, within(1e-3));
        assertThat(line.getLength()).isEqualTo(180);
        assertThat(node.output().reasons()).containsExactly("longitude out of range");
    }

    @Test
    void refusesAnUnknownCrs() {
        assertThat(Fixes.plan(new ProjectMapper(), "{'epsg':999999}", TIMED).errors())
                .containsExactly("unknown CRS EPSG:999999");
    }
}
