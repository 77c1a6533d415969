package io.tracklight.operators.fence.source;

import static io.tracklight.operators.fence.source.Fixtures.box;
import static io.tracklight.operators.fence.source.Fixtures.feature;
import static io.tracklight.operators.fence.source.Fixtures.geoJson;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.locationtech.jts.geom.Coordinate;

class FenceLoaderTest {
    private static final String STRAIT = feature("'id':'strait',", "[179,-1],[-179,-1],[-179,1],[179,1]");
    private static final String BY_NAME = ",'fenceID':'name'";

    @TempDir
    Path folder;

    @Test
    void featuresWithOneIdAreOneFenceAndWholeNumbersHaveNoFraction() throws IOException {
        Path file = geoJson(
                folder,
                "",
                feature("'properties':{'ZONE':9.0,'owner':'Ada','other':1},", box(0, 0, 1)),
                feature("'properties':{'ZONE':9007199254740993},", box(2, 0, 1)),
                feature("'properties':{'ZONE':9},", box(4, 0, 1)));
        Loaded loaded = Loaded.of(file, "", ",'fenceID':'zone'", 4326, "owner");
        assertThat(loaded.ids()).containsExactly("9", "9007199254740993");
        assertThat(loaded.at(4.5, 0.5)).containsExactly("9");
        assertThat(loaded.fences().get(0).attributes()).isEqualTo(Map.of("owner", "Ada"));
        assertThat(loaded.outcome().plan().idsAreRecordNumbers()).isFalse();
        assertThat(Loaded.of(file).outcome().plan().idsAreRecordNumbers()).isTrue();
    }

    @Test
    void anUnknownAttributeIsUnderlinedWithTheNearestName() throws IOException {
        Path file = geoJson(folder, "", feature("'properties':{'NAME':'a'},", box(0, 0, 1)));
        Loaded loaded = Loaded.of(file, "", ",'fenceName':'NAEM'");
        assertThat(loaded.error()).contains("no attribute `NAEM`", "did you mean `NAME`?");
        assertThat(loaded.outcome().underlined()).contains("NAEM");
    }

    @Test
    void anEdgeOverHalfTheWorldNeedsAReading() throws IOException {
        Path file = geoJson(folder, "", STRAIT);
        assertThat(Loaded.of(file, "", ",'fenceID':'id'").error()).contains("`strait`", "antimeridian");
        Loaded across = Loaded.of(file, ",'antimeridian':'short'", "");
        assertThat(List.of(across.at(179.5, 0.5), across.at(-179.5, 0.5), across.at(0, 0.5)))
                .map(List::size)
                .containsExactly(1, 1, 0);
        Loaded around = Loaded.of(file, "", ",'antimeridian':'planar'");
        assertThat(List.of(around.at(179.5, 0.5), around.at(-179.5, 0.5), around.at(0, 0.5)))
                .map(List::size)
                .containsExactly(0, 0, 1);
    }

    @Test
    void fencesMayHoldAPoleOrRunPast180() throws IOException {
        assertThat(Loaded.of(geoJson(folder, "", feature("", "[-180,80],[180,80],[180,90],[-180,90]")))
                        .at(0, 90))
                .hasSize(1);
        Path cap = geoJson(folder, "", feature("", "[0,80],[120,81],[-120,80]"));
        assertThat(Loaded.of(cap).error()).contains("more than 180°");
        assertThat(Loaded.of(cap, ",'antimeridian':'short'", "").at(-170, 85)).hasSize(1);
        assertThat(Loaded.of(geoJson(folder, "", feature("", box(175, 0, 10)))).at(-177, 5))
                .hasSize(1);
    }

    @Test
    void aBowTieKeepsBothLobes() throws IOException {
        Loaded loaded = Loaded.of(
                geoJson(folder, "", feature("'id':'tie',", "[10,50],[12,52],[12,50],[10,52]")), "", ",'fenceID':'id'");
        assertThat(loaded.warnings()).singleElement().asString().contains("`tie`", "repaired", "(11, 51)");
        assertThat(List.of(loaded.at(10.2, 51), loaded.at(11.8, 51), loaded.at(11, 50.2)))
                .map(List::size)
                .containsExactly(1, 1, 0);
    }

    @Test
    void coordinatesThatContradictTheCrsAreRefused() throws IOException {
        assertThat(Loaded.of(geoJson(folder, "", feature("", box(35, 139, 1)))).error())
                .contains("swapped");
        assertThat(Loaded.of(geoJson(folder, "", feature("", box(1e6, 6e6, 1)))).error())
                .contains("`epsg`");
        assertThat(Loaded.of(geoJson(folder, "", feature("", box(10, 50, 1))), ",'epsg':3857", "")
                        .error())
                .contains("look like degrees");
    }

    @Test
    void webMercatorWorksBothWays() throws IOException {
        assertThat(Loaded.of(geoJson(folder, "", feature("", box(10, 50, 1))), "", "", 3857)
                        .fences()
                        .get(0)
                        .shape()
                        .getCoordinate()
                        .distance(new Coordinate(1113194.9079, 6446275.8410)))
                .isLessThan(0.001);
        String crs = "'crs':{'type':'name','properties':{'name':'urn:ogc:def:crs:EPSG::3857'}},";
        assertThat(Loaded.of(geoJson(folder, crs, feature("", box(1113194, 6446275, 10))))
                        .at(10, 50))
                .hasSize(1);
    }

    @Test
    void aShapefileMayBeZippedAndLackItsIndex() throws IOException {
        Path zip = Fixtures.zip(
                folder.resolve("a.zip"),
                Map.of("in/A.SHP", Fixtures.shp(), "in/A.DBF", Fixtures.dbf(), "__MACOSX/in/._A.SHP", new byte[4]));
        Loaded loaded = Loaded.of(zip, "", BY_NAME);
        assertIsTheYard(loaded);
        assertThat(loaded.warnings()).singleElement().asString().contains("names no CRS");
        assertThat(Loaded.of(zip, ",'maxUnpackedSize':300", "").error()).contains("`maxUnpackedSize`");
        Files.write(folder.resolve("B.DBF"), Fixtures.dbf());
        assertIsTheYard(Loaded.of(Files.write(folder.resolve("B.SHP"), Fixtures.shp()), "", BY_NAME));
    }

    @Test
    void superMapSourcesKeepTheirOwnIds() throws Exception {
        Path pair = Fixtures.udb(folder);
        assertIsTheYard(Loaded.of(pair, ",'datasetNames':['yards']", BY_NAME));
        assertThat(Loaded.of(pair).ids()).containsExactly("2");
        assertThat(Loaded.of(pair, ",'datasetNames':['Yard']", "").error()).contains("did you mean `Yards`?");
        assertThat(Loaded.of(Fixtures.udbx(folder)).at(3, 1)).containsExactly("7");
    }

    @Test
    void kmlIsReadPlainOrZippedButNeverWithEntities() throws IOException {
        String kml = """
                <kml><Folder><name>all</name><Placemark><name>yard</name><Polygon>
                <outerBoundaryIs><LinearRing><coordinates>10,50,0 14, 50 14,54
                  10,54</coordinates></LinearRing></outerBoundaryIs>
                <innerBoundaryIs><LinearRing><coordinates>11,51 12,51 12,52 11,52</coordinates></LinearRing></innerBoundaryIs>
                </Polygon></Placemark></Folder></kml>""";
        assertIsTheYard(Loaded.of(Files.writeString(folder.resolve("a.kml"), kml), "", BY_NAME));
        assertIsTheYard(
                Loaded.of(Fixtures.zip(folder.resolve("a.kmz"), Map.of("doc.kml", kml.getBytes(UTF_8))), "", BY_NAME));
        String entity = "<!DOCTYPE kml [<!ENTITY e SYSTEM '"
                + Files.writeString(folder.resolve("e.txt"), "e").toUri() + "'>]>";
        assertThat(Loaded.of(Files.writeString(folder.resolve("b.kml"), entity + kml.replace("yard", "&e;")))
                        .error())
                .contains("DOCTYPE");
    }

    @Test
    void aCsvHeaderSettlesTheSeparator() throws IOException {
        String wkt = "POLYGON Z((10 50 0,14 50 0,14 54 0,10 54 0),(11 51 0,12 51 0,12 52 0,11 52 0))";
        for (String text : List.of(
                "name,WKT\nyard,\"" + wkt + "\"", "\uFEFFZones\r\nGeometry; Name\r\n" + wkt + ";yard\r\n;\r\n")) {
            assertIsTheYard(Loaded.of(Files.writeString(folder.resolve("a.csv"), text), "", BY_NAME));
        }
    }

    @Test
    void damagedFilesEndInValidFencesOrADiagnostic() throws Exception {
        Path shp = Files.write(folder.resolve("a.shp"), Fixtures.shp());
        Path udb = Fixtures.udb(folder);
        Path udbx = Fixtures.udbx(folder);
        Path shx = Files.write(folder.resolve("a.shx"), Fixtures.shx());
        Path dbf = Files.write(folder.resolve("a.dbf"), Fixtures.dbf());
        Path[][] cases = {
            {shp, shp}, {shx, shp}, {dbf, shp}, {udb, udb}, {folder.resolve("site.udd"), udb}, {udbx, udbx}
        };
        SplittableRandom random = new SplittableRandom(6);
        for (Path[] damagedAndNamed : cases) {
            byte[] whole = Files.readAllBytes(damagedAndNamed[0]);
            for (int round = 0; round < 150; round++) {
                byte[] bytes = Arrays.copyOf(whole, round % 10 == 0 ? 1 + random.nextInt(whole.length) : whole.length);
                for (int hits = 1 + random.nextInt(3); hits > 0; hits--) {
                    // SQLite fills each page of 4,096 bytes from its end.
                    int at = random.nextInt(bytes.length);
                    bytes[bytes.length > 4096 ? Math.min(at | 4095, bytes.length - 1) - random.nextInt(250) : at] =
                            (byte) random.nextInt();
                }
                Files.write(damagedAndNamed[0], bytes);
                var outcome = Loaded.of(
                                damagedAndNamed[1],
                                ",'epsg':4326,'antimeridian':'short'",
                                damagedAndNamed[1].equals(udbx) ? "" : BY_NAME)
                        .outcome();
                assertThat(outcome.result().isPresent())
                        .isEqualTo(outcome.errors().isEmpty());
                outcome.result().ifPresent(set -> assertThat(set.fences())
                        .allMatch(fence -> fence.shape().isValid()));
            }
            Files.write(damagedAndNamed[0], whole);
        }
    }

    private static void assertIsTheYard(Loaded loaded) {
        assertThat(loaded.at(13, 53)).containsExactly("yard");
        assertThat(loaded.fences().get(0).shape().getArea()).isEqualTo(15);
    }
}
