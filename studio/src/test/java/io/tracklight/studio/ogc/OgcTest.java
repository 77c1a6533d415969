package io.tracklight.studio.ogc;

import static io.tracklight.studio.Wire.at;
import static io.tracklight.studio.Wire.point;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.tracklight.studio.WithStudio;
import io.tracklight.text.Percent;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OgcTest extends WithStudio {
    private static final String ITEMS = "/ogc/collections/ships/items";

    @BeforeAll
    void fill() throws Exception {
        broadcast(
                "ships",
                at(
                        "2024-05-01T10:00:00Z",
                        point(
                                10.5,
                                50.5,
                                "'id':'a','name':'Straße','speed':5,'moored':true,'built':'2020-01-01T01:00:00+01:00'")),
                at(
                        "2024-05-01T11:00:00Z",
                        point(11, 50.5, "'id':'b/1','name':'O\\u0027Hara 5%','speed':12.5,'mmsi':9007199254740993")),
                at(
                        "2024-05-01T12:00:00Z",
                        point(179.5, 0, "'id':'c','name':null,'speed':'fast','mmsi':9007199254740992,'航速':3")),
                "{'type':'Feature','id':'d','properties':{},'geometry':{'type':'LineString','coordinates':[[9,52],[13,51]]}}");
    }

    private JsonNode follow(JsonNode document, String rel) throws IOException {
        String href = document.get("links")
                .valueStream()
                .filter(link -> link.get("rel").asText().endsWith(rel))
                .map(link -> link.get("href").asText())
                .findFirst()
                .orElse(null);
        return href == null
                ? null
                : caller.get(href.substring(studio.address().toString().length()))
                        .json();
    }

    private String found(String query) throws IOException {
        JsonNode page = caller.get(ITEMS + "?" + query).json();
        return page.has("error") ? page.get("error").asText() : String.join(" ", ids(page));
    }

    @Test
    void linksLeadFromTheLandingPageToEverythingAndKeepTheToken() throws IOException {
        JsonNode landing = caller.get("/ogc/?token=" + studio.tokens().read()).json();
        assertThat(landing.findValuesAsText("href"))
                .allMatch(href -> href.endsWith(studio.tokens().read()));
        assertThat(follow(landing, "conformance").toString()).contains("ogcapi-features-1/1.0/conf/core");
        assertThat(follow(landing, "service-desc")
                        .get("paths")
                        .get("/collections/ships/items")
                        .findValuesAsText("name"))
                .contains("mmsi", "航速");

        JsonNode ships = follow(landing, "data")
                .get("collections")
                .valueStream()
                .filter(collection -> collection.get("id").asText().equals("ships"))
                .findFirst()
                .orElseThrow();
        assertThat(ships.at("/extent/spatial/bbox")).isEqualTo(json("[[9.0,0.0,179.5,52.0]]"));
        assertThat(follow(ships, "queryables").at("/properties/moored/type").asText())
                .isEqualTo("boolean");
        assertThat(follow(ships, "items").get("numberMatched").asInt()).isEqualTo(4);
    }

    @Test
    void oneFeatureIsFoundByItsId() throws IOException {
        JsonNode feature = caller.get(ITEMS + "/b%2F1").json();
        assertThat(feature.at("/time/timestamp").asText()).isEqualTo("2024-05-01T11:00:00Z");
        assertThat(follow(feature, "self").get("id").asText()).isEqualTo("b/1");
        assertThat(caller.get(ITEMS + "/nobody").status()).isEqualTo(404);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            bbox=10,50,11,51                                   | a b/1
            bbox=10,50,0,12,52,100                             | a b/1 d
            bbox=179,-1,-179,1                                 | c
            bbox=11,50.5,11,50.5                               | b/1
            datetime=2024-05-01T13:00:00%2B02:00               | b/1
            datetime=../2024-05-01T11:00:00Z                   | a b/1
            datetime=2024-05-01T11:00:00Z/&bbox=0,0,180,50     | c
            speed=5                                            | a
            moored=true&limit=99999999999                      | a
            mmsi=9007199254740993                              | b/1
            """)
    void parametersSelect(String query, String expected) throws IOException {
        assertThat(found(query)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            speed > 5                                          | b/1
            NOT speed > 5                                      | a
            speed >= 5 AND speed <> 12.5 OR id = 'd'           | a d
            not (speed > 5 and name is null)                   | a b/1
            speed NOT BETWEEN 1 AND 1e1                        | b/1
            id IN ('a', 'd') AND TRUE                          | a d
            "name" IS NULL                                     | c d
            name = 'O''Hara 5%'                                | b/1
            name LIKE '_\\'H%\\%'                              | b/1
            name LIKE 'stra%'                                  | ``
            name ILIKE 'stra%'                                 | a
            CASEI(name) = CASEI('STRASSE')                     | a
            mmsi = 9007199254740992                            | c
            航速 < mmsi                                         | c
            moored = TRUE AND moored = 1                       | a
            built = TIMESTAMP('2020-01-01T00:00:00Z')          | a
            built <= DATE('2020-01-01')                        | a
            S_INTERSECTS(geometry, BBOX(10, 50, 11, 51))       | a b/1
            S_WITHIN(geometry, POLYGON((10 50, 11 50, 11 51, 10 51, 10 50)))   | a
            s_contains(POLYGON((10 50, 11 50, 11 51, 10 51, 10 50)), geometry) | a
            S_CROSSES(geometry, LINESTRING(10 0, 10 60))       | d
            S_DISJOINT(geometry, BBOX(179, -1, -179, 1))       | a b/1 d
            """)
    void filtersSelect(String filter, String expected) throws IOException {
        assertThat(found("filter=" + Percent.encode(filter))).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            sped=1                       | no property `sped`; did you mean `speed`
            filter=sped>1                | no property `sped`
            filter=speed>                | needs a value at character 7, where it ends
            filter=speed%3D1%20speed     | needs AND or OR at character 9
            filter=T_AFTER(built,built)  | has the function T_AFTER
            bbox=1,2,3                   | must be four numbers
            bbox=1,5,3,4                 | its south before its north
            limit=0                      | `limit` must be
            datetime=yesterday           | `datetime` needs times like
            filter-lang=cql2-json        | must be cql2-text
            """)
    void aMistakeIsNamed(String query, String message) throws IOException {
        String path = ITEMS + "?" + query.replace(">", "%3E");
        assertThat(caller.get(path).status()).isEqualTo(400);
        assertThat(caller.get(path).json().get("error").asText()).contains(message);
    }

    @Test
    void deepNestingIsRefused() throws IOException {
        assertThat(found("filter=" + "(".repeat(3000))).contains("nested more than 64 deep");
    }

    @Test
    void aFeatureWithNoGeometryIsInEveryBox() throws Exception {
        broadcast("table", "{'type':'Feature','properties':{'id':1},'geometry':null}", point(181, 91, "'id':2"));
        assertThat(ids(caller.get("/ogc/collections/table/items?bbox=0,0,1,1").json()))
                .containsExactly("1");
    }

    @Test
    void pagingMeetsEachFeatureOnceWhileTheLayerMovesAndGrows() throws Exception {
        List<String> present = IntStream.range(0, 25).mapToObj(String::valueOf).toList();
        broadcast(
                "moving", present.stream().map(id -> point(1, 1, "'id':" + id)).toArray(String[]::new));
        SplittableRandom random = new SplittableRandom(1);

        List<String> met = new ArrayList<>();
        for (JsonNode page = caller.get("/ogc/collections/moving/items?limit=5&bbox=0,0,9,9")
                        .json();
                page != null;
                page = follow(page, "next")) {
            assertThat(ids(page)).hasSize(5);
            met.addAll(ids(page));
            broadcast(
                    "moving",
                    random.ints(20, 0, 50)
                            .mapToObj(id -> point(id % 9, 2, "'id':" + id))
                            .toArray(String[]::new));
        }

        assertThat(met).isEqualTo(present);
    }
}
