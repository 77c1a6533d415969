package io.tracklight.connector.elastic;

import static org.assertj.core.api.Assertions.assertThat;

import io.tracklight.data.FeatureType;
import io.tracklight.data.Field;
import io.tracklight.data.FieldType;
import io.tracklight.data.Role;
import io.tracklight.data.Schema;
import io.tracklight.geo.Wkt;
import io.tracklight.testkit.Batches;
import io.tracklight.testkit.database.SearchServer;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class Elasticsearch6IT extends ServerCases {
    @BeforeAll
    static void start() throws Exception {
        start(SearchServer.Kind.ELASTICSEARCH_6);
    }

    @Override
    String typed() {
        return "{'test1': %s}";
    }

    /** The other servers' test distributions lack {@code geo_shape}. */
    @Test
    void regionsAreShapesUnderTheModelsType() throws Exception {
        Schema regions = Schema.of(new Field("extra", FieldType.ANY), new Field("geometry", FieldType.GEOMETRY, true))
                .withRole(Role.GEOMETRY, 1)
                .withPosition(FeatureType.REGION, 4326);
        append(
                regions,
                Batches.of(
                        regions,
                        Batches.row("text", Wkt.read("POLYGON ((0 0, 0 2, 2 2, 2 0, 0 0))")),
                        Batches.row(Map.of("or", 1L), Wkt.read("POLYGON ((5 5, 6 5, 6 6, 5 5))"))));
        assertThat(all()).hasSize(2);
        assertThat(search("{'geo_shape': {'location': {'shape': {'type': 'point', 'coordinates': [1, 1]}}}}"))
                .extracting(hit -> hit.path("_type").asText() + " "
                        + hit.at("/_source/extra").asText())
                .containsExactly("test1 text");
    }
}
