package io.tracklight.operators.fence.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.tracklight.operators.crs.Crs;
import io.tracklight.operators.crs.Reprojection;
import io.tracklight.testkit.SharedData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Geometry;

class RealFenceFilesIT {
    @ParameterizedTest
    @CsvSource({
        "us_counties.geojson, GEO_ID, 3221, 0",
        "nyc_taxi_zones/taxi_zones.shp, LocationID, 260, 0",
        "austin_zip_codes.geojson, zipcode, 80, 0",
        "austin_zip_codes_3857/austin_zip_codes_3857.shp, zipcode, 80, 0",
        "countries_110m.geojson, name, 177, 0",
        "marine_50m/ne_50m_geography_marine_polys.shp, name, 118, 0",
        "sudan_self_intersecting.geojson, NAME, 3, 1",
        "north_carolina_counties.gpkg, NAME, 100, 1",
        "china_gbk/provinces_with_cpg.shp, name_zh, 31, 0"
    })
    void realFilesLoad(String file, String id, int fences, int warnings) {
        Loaded loaded = Loaded.of(SharedData.path("data/fences/" + file), "", ",'fenceID':'" + id + "'");
        assertThat(loaded.fences()).hasSize(fences).allMatch(fence -> fence.shape()
                .isValid());
        assertThat(loaded.warnings()).hasSize(warnings);
    }

    @Test
    void theClosestCallInFeetIsInside() throws IOException {
        String[] row = Files.readAllLines(SharedData.path("data/tracks/ais_new_york_2020-06-30.csv"))
                .get(7273)
                .split(",");
        List<String> header = List.of(Files.readAllLines(SharedData.path("data/tracks/ais_new_york_2020-06-30.csv"))
                .get(0)
                .split(","));
        Loaded zones =
                Loaded.of(SharedData.path("data/fences/nyc_taxi_zones/taxi_zones.shp"), "", ",'fenceID':'LocationID'");
        assertThat(zones.at(
                        Double.parseDouble(row[header.indexOf("LON")]), Double.parseDouble(row[header.indexOf("LAT")])))
                .containsExactly("109");
    }

    @Test
    void whatAFileDoesNotSayTheModelMust() {
        Path gbk = SharedData.path("data/fences/china_gbk/provinces_no_cpg.shp");
        assertThat(Loaded.of(gbk, "", ",'fenceID':'name_zh'").error()).contains("`charset`");
        assertThat(Loaded.of(gbk, ",'charset':'GBK'", ",'fenceID':'name_zh'").at(116.4, 39.9))
                .singleElement()
                .asString()
                .startsWith("北京");
        Path feet = SharedData.path("data/fences/austin_historic_districts_2277.geojson");
        assertThat(Loaded.of(feet).error()).contains("`epsg`");
        assertThat(Loaded.of(feet, ",'epsg':2277", "").fences())
                .hasSize(17)
                .allMatch(fence -> fence.shape().getCoordinate().distance(new Coordinate(-97.74, 30.27)) < 0.3);
        assertThat(Loaded.of(feet, ",'epsg':99999", "").error()).contains("unknown CRS EPSG:99999");
    }

    @ParameterizedTest
    @CsvSource({"plain,1", "polygon_z,1", "polygon_m,1", "polygon_zm,1", "no_shx,1", "null_shape,0", "deleted_row,0"})
    void shapefileVariantsEqualTheirSource(String name, int hasSecond) {
        Path variants = SharedData.path("data/formats/shapefile_variants");
        Loaded source = Loaded.of(variants.resolve("source.geojson"));
        Loaded variant = Loaded.of(variants.resolve(name + ".shp"));
        assertThat(variant.fences()).hasSize(4 + hasSecond).allMatch(fence -> fence.shape()
                .equalsTopo(
                        source.fences().get(Integer.parseInt(fence.id()) - 1).shape()));
    }

    @Test
    void formatSamplesEndInValidFencesOrAStatedCause() throws IOException {
        for (String kind : List.of("shapefile", "geojson")) {
            try (Stream<Path> files = Files.list(SharedData.path("data/formats/" + kind))) {
                for (Path file : files.filter(path -> path.toString().matches(".*\\.(shp|geojson)"))
                        .toList()) {
                    Loaded loaded = Loaded.of(file, ",'antimeridian':'short'", "");
                    if (loaded.outcome().result().isPresent()) {
                        assertThat(loaded.fences()).as("%s", file).allMatch(fence -> fence.shape()
                                .isValid());
                    } else {
                        assertThat(loaded.error())
                                .as("%s", file)
                                .containsAnyOf("only points or lines", "cannot be longitude");
                    }
                }
            }
        }
    }

    @Test
    void superMapsOwnSamples() {
        Path samples = SharedData.path("format/udb-samples");
        assertThat(Loaded.of(samples.resolve("bounds.udb")).at(116.4996, 39.9844))
                .containsExactly("1");
        Loaded park = Loaded.of(
                samples.resolve("it-park.udb"),
                ",'datasetNames':['Building','Frame','BuildingSide']",
                ",'fenceName':'名称'");
        assertThat(park.at(116.49931, 39.98246)).contains("Building:17", "Frame:1");
        assertThat(park.at(116.49852, 39.98246)).doesNotContain("Building:17");
        assertThat(park.fences().get(0).name()).isEqualTo("101号楼");
        assertThat(Loaded.of(samples.resolve("it-park.udb")).error()).contains("`datasetNames`");
        assertThat(Loaded.of(samples.resolve("gpscollector.udb")).error()).contains("user-defined", "`epsg`");
        assertThat(Loaded.of(samples.resolve("gpscollector.udb"), ",'epsg':3857", "", 3857)
                        .at(12949987, 4860023))
                .containsExactly("7");
    }

    @ParameterizedTest
    @CsvSource({
        "D_OSGB_1936, 6377563.396, 299.3249646, -1, 52, -1.0015",
        "D_ETRS_1989, 6378137, 298.257222101, 10, 50, 10",
        "D_GDA_1994, 6378137, 298.257222101, 140, -30, 140",
        "D_NAD_1983_2011, 6378137, 298.257222101, -90, 40, -90",
        "D_RGF_1993, 6378137, 298.257222101, 2, 47, 2",
        "D_North_American_1927, 6378206.4, 294.9786982, -80, 35, -79.9998",
        "D_WGS_1984, 6378137, 298.257223563, 10, 50, 10",
        "D_WGS_1972, 6378135, 298.26, 0, 0, 0.00015",
        "D_China_2000, 6378137, 298.257222101, 116, 40, 116",
        "D_Unheard_Of, 6377563.396, 299.3249646, -1, 52,"
    })
    void esriDatumsAreShiftedOrRefused(
            String datum, String axis, String flattening, double x, double y, Double shifted) {
        String wkt =
                "GEOGCS[\"GCS\",DATUM[\"%s\",SPHEROID[\"S\",%s,%s]],PRIMEM[\"Greenwich\",0],UNIT[\"Degree\",0.0174532925199433]]"
                        .formatted(datum, axis, flattening);
        Geometry point = Rings.FACTORY.createPoint(new Coordinate(x, y));
        Runnable move = () -> Reprojection.between(Crs.ofWkt(wkt), Crs.WGS84, point.getEnvelopeInternal())
                .apply(point);
        if (shifted == null) {
            assertThatThrownBy(move::run).hasMessageContaining(datum);
        } else {
            move.run();
            assertThat(point.getCoordinate().x).isCloseTo(shifted, within(1e-4));
        }
    }

    @Test
    void esrisUtmZoneNeedsNoShift() {
        Crs utm = Crs.ofWkt("""
                PROJCS["WGS_1984_UTM_Zone_32N",GEOGCS["GCS_WGS_1984",DATUM["D_WGS_1984",
                SPHEROID["WGS_1984",6378137.0,298.257223563]],PRIMEM["Greenwich",0.0],UNIT["Degree",0.0174532925199433]],
                PROJECTION["Transverse_Mercator"],PARAMETER["False_Easting",500000.0],PARAMETER["False_Northing",0.0],
                PARAMETER["Central_Meridian",9.0],PARAMETER["Scale_Factor",0.9996],PARAMETER["Latitude_Of_Origin",0.0],
                UNIT["Meter",1.0]]""");
        Geometry point = Rings.FACTORY.createPoint(new Coordinate(500000, 5538630.703));
        Reprojection toDegrees = Reprojection.between(utm, Crs.WGS84, point.getEnvelopeInternal());
        toDegrees.apply(point);
        assertThat(point.getCoordinate().distance(new Coordinate(9, 50))).isLessThan(1e-7);
        assertThat(toDegrees.accuracy()).isZero();
    }
}
