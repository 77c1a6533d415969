package io.tracklight.it;

import static org.assertj.core.api.Assertions.assertThat;

import io.tracklight.testkit.SharedData;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class InitIT {
    @RegisterExtension
    final Tracklight tracklight = new Tracklight();

    private Command init(String... arguments) throws IOException {
        Command init = tracklight.start(List.of("init"), arguments);
        tracklight.write("elsewhere/first.streaming", init.exitsWith(0).out());
        return init;
    }

    private Command run() {
        return tracklight.run("run", "elsewhere/first.streaming", "--once").exitsWith(0);
    }

    /** The counts are those of the pairs' expected events. */
    @ParameterizedTest
    @CsvSource({
        "austin_buses_2016-11-24.csv, austin_zip_codes.geojson, vehicle_id, timestamp, 19088",
        "ais_new_york_2020-06-30.csv, nyc_taxi_zones/taxi_zones.shp, MMSI, BaseDateTime, 114",
        "us_flights_2004-12.csv, us_counties.geojson, object_id, timestamp, 1984",
        "ibtracs_2022_2023.csv, countries_110m.geojson, SID, ISO_TIME, 238",
        "ibtracs_active_2024-05.csv, marine_50m/ne_50m_geography_marine_polys.shp, SID, ISO_TIME, 4",
        "usgs_earthquakes_2014-04-15.geojson, us_counties.geojson, id, time, 1161",
        "iss_2021-11-16.jsonl, countries_110m.geojson, id, timestamp, 65"
    })
    void everyRealTrackGetsAModelThatFindsItsEvents(String track, String fences, String id, String time, int events)
            throws IOException {
        Command init = init(
                SharedData.path("data/tracks/" + track).toString(),
                "--fences",
                SharedData.path("data/fences/" + fences).toString());

        assertThat(init.err()).contains("ID: `" + id + "`", "time: `" + time + "`");
        assertThat(run().lines()).hasSize(events);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "\uFEFFFleet export;;;\r\n\r\nVehicle ID;Date;Lat;Lon\r\n007;13.05.2024 08:00;50,5;10,25\r\n",
                "007,2024-05-13T08:00:00Z,10.25,50.5\n",
                "{\"tags\": [1], \"data\": {\"list\": [{\"id\": \"007\", \"ts\": 1715587200, \"pos\": {\"lng\": 10.25, \"lat\": 50.5}}]}}",
                "[{\"device\": \"007\", \"at\": \"2024-05-13 08:00:00\", \"x\": \"10.25\", \"y\": 50.5, \"stops\": [{}]}]"
            })
    void ordinaryFilesGetTheirIdPositionAndTime(String data) throws IOException {
        tracklight.write("data.txt", data);

        Command init = init("data.txt");

        assertThat(init.out()).contains("idFieldName", "timeFieldName");
        assertThat(run().lines()).singleElement().asString().contains("\"007\"", "[10.25,50.5]");
    }

    @Test
    void whatCannotBeKnownIsNotGuessed() throws IOException {
        tracklight.write("data.csv", "id,date,x,y\na,01/02/2024,500000,5600000\n");

        Command init = init("data.csv");

        assertThat(init.err()).contains("could be `dd/MM/yyyy` or `MM/dd/yyyy`", "--set EPSG=CODE");
        assertThat(init.out()).doesNotContain("DATETIME", "4326");
    }
}
