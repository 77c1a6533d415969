package io.tracklight.operators.fence;

import static io.tracklight.operators.fence.Scene.A;
import static io.tracklight.operators.fence.Scene.IN;
import static io.tracklight.operators.fence.Scene.POINTS;
import static io.tracklight.operators.fence.Scene.at;
import static io.tracklight.operators.fence.Scene.events;
import static io.tracklight.operators.fence.Scene.shown;
import static io.tracklight.testkit.Batches.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.tracklight.data.FeatureType;
import io.tracklight.data.Field;
import io.tracklight.data.FieldType;
import io.tracklight.data.Schema;
import io.tracklight.node.OperatorPlan;
import io.tracklight.operators.crs.Crs;
import io.tracklight.operators.crs.Ground;
import io.tracklight.testkit.OperatorHarness;
import io.tracklight.testkit.Planned;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import net.sf.geographiclib.Geodesic;
import net.sf.geographiclib.GeodesicData;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Circles, corridors, fences written in the model, their attributes, and the condition that pairs them with objects. */
class FenceShapesTest {
    private static final Schema WITH_CUSTOMER = POINTS.append(List.of(new Field("customer", FieldType.TEXT)));
    private static final String SITES = """
            'fences':[{'id':'a','x':10.5,'y':50.5,'radius':100,'attributes':{'Customer':'acme','limit':30}},
                      {'id':'b','x':10.5,'y':50.5,'radius':200,'attributes':{'customer':'bolt','limit':'50'}}],
            'fenceAttributes':[{'attribute':'customer','fieldName':''},{'attribute':'limit','nType':'INT32'}],
            'fenceCondition':'[customer] == [fence.customer]'""";

    private final Path folder;

    FenceShapesTest(@TempDir Path folder) {
        this.folder = folder;
    }

    private Planned<OperatorPlan> tagger(String keys, Schema input) {
        return Scene.planKeys(new GeoTaggerMapper(), folder, keys, input);
    }

    /** Asserts that a filter keeps what is at the radius from each place in that direction, and nothing 20 cm further. */
    private void assertReach(String fence, int epsg, double radius, List<GeodesicData> rays) {
        Schema input = POINTS.withPosition(FeatureType.POINT, epsg);
        String keys = "'fences':[{'id':'f','epsg':4326,'antimeridian':'short','radius':" + radius + "," + fence + "}]";
        OperatorHarness filter = new OperatorHarness(
                Scene.planKeys(new GeoFilter(), folder, keys, input).plan(), input);
        Ground ground = Ground.of(Crs.ofEpsg(epsg));
        List<List<?>> rows = new ArrayList<>();
        for (GeodesicData ray : rays) {
            for (double extra : new double[] {0, 0.2}) {
                GeodesicData end = Geodesic.WGS84.Direct(ray.lat1, ray.lon1, ray.azi1, radius + extra);
                double[] xy = ground.fromDegrees(end.lon2, end.lat2);
                rows.add(row(extra == 0 ? "on" : "beyond", xy[0], xy[1]));
            }
        }
        assertThat(filter.process(rows.toArray(List<?>[]::new)).rows())
                .extracting(row -> row.get(0))
                .isEqualTo(Collections.nCopies(rays.size(), "on"));
    }

    private static GeodesicData ray(double longitude, double latitude, double azimuth) {
        return Geodesic.WGS84.Direct(latitude, longitude, azimuth, 0);
    }

    @ParameterizedTest
    @CsvSource({
        "8.4, 49, 5, 4326",
        "8.4, 49, 200000, 4326",
        "179.999, -17, 500, 4326",
        "30, 89.9, 30000, 4326",
        "8.4, 69, 1000, 3857",
        "-179.999, 52, 500, 3857"
    })
    void aCircleIsTrueToAFifthOfAMetre(double longitude, double latitude, double radius, int epsg) {
        assertReach(
                "'x':" + longitude + ",'y':" + latitude,
                epsg,
                radius,
                new SplittableRandom(1)
                        .doubles(500, 0, 360)
                        .mapToObj(azimuth -> ray(longitude, latitude, azimuth))
                        .toList());
    }

    @Test
    void soIsACorridorWithABendAcrossTheAntimeridian() {
        List<GeodesicData> rays = new ArrayList<>();
        for (double share = 0.1; share < 0.95; share += 0.01) {
            for (int side : new int[] {0, 180}) {
                rays.add(ray(179 + 2 * share, 60, side));
                rays.add(ray(-179, 60 + share, side + 90));
            }
            rays.add(ray(-179, 60, 90 + 90 * share));
            rays.add(ray(179, 60, 180 + 180 * share));
        }
        assertReach("'geometry':'LINESTRING (179 60, -179 60, -179 61)'", 4326, 300, rays);
    }

    @Test
    void pointsInAFileTakeTheirOwnRadiusOrTheNodes() {
        String point =
                "{'type':'Feature','properties':{'code':'%s','name':'','r':%s},'geometry':{'type':'Point','coordinates':[9,50.5]}}";
        Scene scene = new Scene(folder, A, point.formatted("own", 1000), point.formatted("usual", null));

        assertThat(events(scene.with("'radius':100,'radiusAttribute':'r'")
                        .tagger()
                        .processEach(at(9), at(9.01), IN)))
                .containsExactly("ENTER own", "ENTER usual", "EXIT usual", "INSIDE own", "EXIT own", "ENTER A");
        assertThat(scene.with("'radiusAttribute':'r'").planTagger().error().message())
                .contains("`usual`", "no radius");
    }

    @Test
    void aWrittenFenceJoinsThoseOfTheFileOrTakesOnesPlace() {
        Scene scene = new Scene(folder, A, Scene.B).with("""
                'fences':[{'id':'A','geometry':{'type':'Polygon','coordinates':[[[9,50],[10,50],[10,51],[9,51],[9,50]]]}}]""");

        assertThat(events(scene.tagger().processEach(IN, at(9.5), at(11.5))))
                .containsExactly("OUTSIDE", "ENTER A", "EXIT A", "ENTER B");
    }

    @Test
    void anObjectMeetsOnlyItsCustomersSitesAndGetsTheirAttributes() {
        OperatorPlan plan = tagger(SITES + ",'reasonFieldName':'why','exitBuffer':500", WITH_CUSTOMER)
                .plan();
        OperatorHarness tagger = new OperatorHarness(plan, WITH_CUSTOMER);

        tagger.processEach(row("v1", 10.5, 50.5, "acme"), row("v2", 10.5, 50.5, null), row("v1", 10.5, 50.5, "bolt"));

        assertThat(shown(plan, tagger, "id", "geoStatus", "geoFenceId", "limit"))
                .containsExactly("v1 ENTER a 30", "v2 OUTSIDE", "v1 EXIT a 30", "v1 ENTER b 50");
        assertThat(shown(plan, tagger, "why").get(2)).isEqualTo("the fence no longer applies to this object");
    }

    @Test
    void aFilterPairsToo() {
        OperatorHarness filter = new OperatorHarness(
                Scene.planKeys(new GeoFilter(), folder, SITES, WITH_CUSTOMER).plan(), WITH_CUSTOMER);

        filter.process(row("v1", 10.502, 50.5, "acme"), row("v2", 10.502, 50.5, "bolt"));

        assertThat(filter.rows()).extracting(row -> row.get(0)).containsExactly("v2");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            'fenceName':'name'                                                | this node has no fences
            'fences':[{'id':'a','x':1,'y':2}]                                 | has no radius
            'fences':[{'id':'a','x':1,'y':2,'radius':-5}]                     | has a bad radius
            'fences':[{'id':'a','x':1,'radius':5}]                            | needs one shape
            'fences':[{'id':'a','x':50,'y':120,'radius':5}]                   | cannot be longitude and latitude
            'fences':[{'id':'a','geometry':'POLYGON (('}]                     | cannot read this geometry
            'radius':5,'fences':[{'id':'a','x':1,'y':2},{'id':'a','x':1,'y':2}] | two fences have the ID
            'fences':[],'fenceCondition':'[fence.owner] == [id]'              | fence.owner
            'fences':[],'fenceAttributes':[{'attribute':'id'}]                | already a field called
            'fences':[],'reloadEvery':'1s'                                    | no `connection` to reload
            """)
    void mistakesAreNamed(String keys, String message) {
        assertThat(tagger(keys, POINTS).error().message()).contains(message);
    }

    @Test
    void anAttributeMustFitItsType() {
        assertThat(tagger(SITES.replace("'50'", "'fast'"), WITH_CUSTOMER)
                        .error()
                        .message())
                .isEqualTo("`limit` of the fence `b` is `fast`, which is not INT32");
    }
}
