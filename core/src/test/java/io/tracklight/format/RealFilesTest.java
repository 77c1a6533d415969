package io.tracklight.format;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.tracklight.geo.Wkt;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.locationtech.jts.geom.Geometry;

class RealFilesTest {
    private final ObjectMapper jackson = new ObjectMapper();

    @ParameterizedTest
    @CsvSource({
        "austin_buses_2016-11-24.csv,CSV,vehicle_id:INT32 timestamp:DATETIME longitude:DOUBLE,,24490,0",
        "ais_new_york_2020-06-30.csv,CSV,MMSI:INT64 BaseDateTime:DATETIME VesselType:INT32 Draft:DOUBLE,,8689,0",
        "us_flights_2004-12.csv,CSV,object_id:TEXT timestamp:DATETIME latitude:DOUBLE,,6927,22",
        "ibtracs_2022_2023.csv,CSV,SID:TEXT ISO_TIME:DATETIME LON:DOUBLE,yyyyMMddHHmmss,12453,1",
        "ibtracs_active_2024-05.csv,CSV,SID:TEXT ISO_TIME:DATETIME LON:DOUBLE WMO_WIND:INT32,,95,1",
        "usgs_earthquakes_2014-04-15.geojson,GeoJson,id:TEXT time:DATETIME mag:DOUBLE felt:INT32,,1513,0",
        "iss_2021-11-16.jsonl,Json,id:INT64 timestamp:DATETIME longitude:DOUBLE,,199,0"
    })
    void tracks(String file, String format, String fields, String times, int read, int rejected) throws IOException {
        Format.Run run = new Format(
                        format + "Formatter", "", fields, times == null ? "" : "'dateTimeFormat':'" + times + "'")
                .read(Files.readAllBytes(Format.shared("tracks/" + file)));
        assertThat(run.rejected).hasSize(rejected);
        assertThat(run.rows.size()).isEqualTo(read);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "comma_in_quotes",
                "empty",
                "empty_crlf",
                "escaped_quotes",
                "json",
                "newlines",
                "newlines_crlf",
                "quotes_and_newlines",
                "simple",
                "simple_crlf",
                "utf8"
            })
    void csvSpectrum(String name) throws IOException {
        JsonNode expected =
                jackson.readTree(Format.shared("formats/csv/" + name + ".json").toFile());
        List<String> fields = expected.get(0)
                .propertyStream()
                .map(member -> member.getKey() + ":TEXT")
                .toList();
        List<String> rows = expected.valueStream()
                .map(row -> String.join(
                        "|",
                        row.valueStream()
                                .map(cell -> cell.asText().isEmpty() ? "null" : cell.asText())
                                .toList()))
                .toList();
        assertThat(new Format("CSVFormatter", "", String.join(" ", fields), "")
                        .read(Files.readAllBytes(Format.shared("formats/csv/" + name + ".csv")))
                        .rows)
                .isEqualTo(rows);
    }

    @Test
    void geoJsonGeometries() throws IOException {
        Path folder = Format.shared("formats/geojson");
        Format format = new Format("GeoJsonFormatter", "", "geometry:GEOMETRY", "'featureType':'TABULAR'");
        for (Map.Entry<String, JsonNode> file :
                jackson.readTree(folder.resolve("expected.json").toFile()).properties()) {
            Format.Run run = format.read(Files.readAllBytes(folder.resolve(file.getKey())));
            assertThat(run.rejected).as(file.getKey()).isEmpty();
            assertThat(run.rows).as(file.getKey()).hasSize(file.getValue().size());
            for (int row = 0; row < run.rows.size(); row++) {
                JsonNode expected = file.getValue().get(row);
                Geometry read = (Geometry) run.batch.column(0).get(row);
                assertThat(
                                expected.isNull()
                                        ? read == null
                                        : Wkt.read(expected.get("wkt").asText()).equalsExact(read, 1e-12))
                        .as(file.getKey())
                        .isTrue();
            }
        }
    }
}
