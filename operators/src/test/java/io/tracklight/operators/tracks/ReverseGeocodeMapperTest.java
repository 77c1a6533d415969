package io.tracklight.operators.tracks;

import static io.tracklight.operators.tracks.Fixes.TIMED;
import static io.tracklight.operators.tracks.Fixes.column;
import static io.tracklight.operators.tracks.Fixes.fix;
import static io.tracklight.operators.tracks.Fixes.metres;
import static io.tracklight.operators.tracks.Fixes.number;
import static io.tracklight.testkit.Batches.row;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.tracklight.geo.Spot;
import io.tracklight.node.OperatorPlan;
import io.tracklight.testkit.OperatorHarness;
import io.tracklight.testkit.Planned;
import io.tracklight.testkit.Planning;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import net.sf.geographiclib.Geodesic;
import net.sf.geographiclib.GeodesicData;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReverseGeocodeMapperTest {
    @TempDir
    Path folder;

    private Planned<OperatorPlan> withTable(String csv, Charset charset, String keys) throws IOException {
        Files.writeString(folder.resolve("places.csv"), csv, charset);
        String json = "{'csvFile':'places.csv'" + keys + "}";
        return Planning.in(folder).operator(new ReverseGeocodeMapper(), json.replace('\'', '"'), TIMED);
    }

    @Test
    void findsTheNearestBuiltInCity() {
        OperatorHarness node = Fixes.run(new ReverseGeocodeMapper(), "{}")
                .process(fix("a", 8.41, 49.0, 0), fix("a", -46.63, -23.55, 0), row("a", null, null, null));
        assertThat(column(node, 4)).containsExactly("Karlsruhe", "São Paulo", null);
        assertThat(column(node, 5)).containsExactly("DE", "BR", null);
        assertThat(number(node.rows().get(0), 6)).isCloseTo(metres(8.41, 49, 8.40444, 49.00937) / 1000, within(1e-6));
        assertThat(Cities.ALL.none()).isGreaterThan(5000);
    }

    @Test
    void theTreeFindsTheShortestGeodesicAnywhereOnEarth() {
        SplittableRandom random = new SplittableRandom(1);
        for (double spread : new double[] {1, 0.02}) {
            List<Spot> spots =
                    Stream.generate(() -> anywhere(random, spread)).limit(60).toList();
            SpotTree.Search search = new SpotTree(spots).new Search();
            for (int i = 0; i < 1000; i++) {
                Spot from = anywhere(random, 1);
                double shortest =
                        spots.stream().mapToDouble(from::metresTo).min().orElseThrow();
                assertThat(from.metresTo(spots.get(search.nearest(from)))).isEqualTo(shortest);
            }
        }
    }

    private static Spot anywhere(SplittableRandom random, double spread) {
        return new Spot().moveTo(spread * random.nextDouble(-180, 180), spread * random.nextDouble(-90, 90));
    }

    @Test
    void theLongerChordWinsWhereItsGeodesicIsShorter() {
        GeodesicData north = Geodesic.WGS84.Direct(0, 0, 0, 3_000_010);
        GeodesicData east = Geodesic.WGS84.Direct(0, 0, 90, 3_000_000);
        List<Spot> spots = List.of(new Spot().moveTo(north.lon2, north.lat2), new Spot().moveTo(east.lon2, east.lat2));
        Spot from = new Spot().moveTo(0, 0);
        assertThat(from.chordSquared(spots.get(0))).isLessThan(from.chordSquared(spots.get(1)));
        assertThat(new SpotTree(spots).new Search().nearest(from)).isEqualTo(1);
    }

    @Test
    void readsATableAsASpreadsheetSavesIt() throws IOException {
        String csv = "\uFEFFName;Lat;Lon\r\n\"Dock; east\";0,5;179,9\r\nTwin;0,5;179,9\r\nMole;0;-179\r\n;;\r\n";
        OperatorHarness node =
                new OperatorHarness(withTable(csv, UTF_8, "").plan(), TIMED).process(fix("a", -179.9, 0.5, 0));
        assertThat(node.rows().get(0).subList(4, 6)).containsExactly("Dock; east", null);
    }

    @Test
    void aBadTableIsRefusedWithItsCause() throws IOException {
        assertThat(withTable("name,x,y\nA,1,2\nB,2,95\n", UTF_8, "").errors())
                .containsExactly("`places.csv` line 3 has no position in EPSG:4326: `2`, `95`");
        assertThat(withTable("name;x;y\nA;1;2\n", UTF_8, ",'separator':'|'")
                        .error()
                        .hint())
                .contains("`separator`");
        assertThat(withTable("name,x,y\n", UTF_8, "").errors()).containsExactly("`places.csv` has no places");
        assertThat(withTable("name,x,y\nKöln,7,51\n", StandardCharsets.ISO_8859_1, "")
                        .error()
                        .hint())
                .contains("`charset`");
    }
}
