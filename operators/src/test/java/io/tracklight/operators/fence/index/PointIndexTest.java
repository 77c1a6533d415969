package io.tracklight.operators.fence.index;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.tracklight.geo.GeoJsonGeometry;
import io.tracklight.testkit.SharedData;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.locationtech.jts.algorithm.locate.SimplePointInAreaLocator;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.GeometryFactory;
import org.locationtech.jts.geom.LinearRing;
import org.locationtech.jts.geom.Polygon;
import org.locationtech.jts.geom.util.GeometryFixer;
import org.locationtech.jts.index.strtree.STRtree;

class PointIndexTest {
    private static final GeometryFactory JTS = new GeometryFactory();

    @Test
    void answersThePublishedPointInPolygonCases() throws IOException {
        JsonNode cases = read("data/formats/point_in_polygon.json");
        assertThat(cases).hasSize(26);
        for (JsonNode example : cases) {
            JsonNode point = example.get("point");
            List<List<Integer>> found = locate(
                    PointIndex.of(List.of(geometry(example.get("polygon")))),
                    List.of(new Coordinate(point.get(0).asDouble(), point.get(1).asDouble())));
            assertThat(!found.get(0).isEmpty())
                    .as(example.get("name").asText())
                    .isEqualTo(example.get("inside").asBoolean());
        }
    }

    @Test
    void agreesWithJtsOnTheCounties() throws IOException {
        List<Geometry> counties = new ArrayList<>();
        for (JsonNode feature : read("data/fences/us_counties.geojson").get("features")) {
            counties.add(geometry(feature.get("geometry")));
        }
        assertAgreesWithJts(counties, new SplittableRandom(1), 3000);
    }

    @Test
    void agreesWithJtsOnOverlappingFencesWithHoles() {
        forSeeds(30, 25, random -> {
            double x = random.nextDouble(10);
            double y = random.nextDouble(10);
            LinearRing hole = star(random, x, y, 0.1, 0.5, 6).getExteriorRing();
            return JTS.createPolygon(star(random, x, y, 1, 4, 40).getExteriorRing(), new LinearRing[] {hole});
        });
    }

    @Test
    void agreesWithJtsOnSlivers() {
        forSeeds(30, 40, random -> {
            Coordinate start = new Coordinate(random.nextDouble(), random.nextDouble());
            double x = random.nextDouble();
            double y = random.nextBoolean() ? start.y + 1e-13 : random.nextDouble();
            return polygon(start, new Coordinate(x, y), new Coordinate(x, Math.nextUp(y)));
        });
    }

    @Test
    void agreesWithJtsOnTinyFencesFarApart() {
        forSeeds(30, 6, random -> {
            double size = Math.pow(10, -random.nextInt(3, 11));
            return star(random, random.nextDouble(-180, 180), random.nextDouble(-90, 90), size, 2 * size, 30);
        });
    }

    @Test
    void agreesWithJtsOnTinyFencesFarFromTheOrigin() {
        forSeeds(20, 10, random -> star(random, 2e7 + random.nextDouble(1e-4), -2e7, 1e-6, 1e-5, 12));
    }

    @Test
    void isExactWhereEdgesRunAlongCellBordersAndThroughTheirCorners() {
        for (int seed = 0; seed < 40; seed++) {
            SplittableRandom random = new SplittableRandom(seed);
            Geometry frame = JTS.toGeometry(new Envelope(0, 1, 0, 1));
            Lattice lattice = Lattice.around(frame.getEnvelopeInternal());
            List<Geometry> fences = new ArrayList<>(List.of(frame));
            while (fences.size() < 12) {
                Coordinate[] corners = new Coordinate[4];
                Arrays.setAll(
                        corners,
                        i -> new Coordinate(
                                lattice.x(random.nextInt(1, 8) << 27), lattice.y(random.nextInt(1, 8) << 27)));
                if (polygon(corners).isValid()) {
                    fences.add(polygon(corners));
                }
            }
            // Corners on a diagonal are so nearly in line that JTS itself errs on a few.
            assertAgrees(fences, random, 60, PointIndexTest::isExactlyIn);
        }
    }

    @Test
    void aFenceCountsOnceWhereItsPolygonsOverlap() {
        Geometry fence = JTS.buildGeometry(
                List.of(JTS.toGeometry(new Envelope(0, 2, 0, 2)), JTS.toGeometry(new Envelope(1, 3, 1, 3))));
        assertThat(locate(PointIndex.of(List.of(fence)), List.of(new Coordinate(1.5, 1.5))))
                .containsExactly(List.of(0));
    }

    @Test
    void pointsThatAreFarAwayOrNotNumbersAreInNoFence() {
        List<Coordinate> points = List.of(
                new Coordinate(Double.NaN, 0.5),
                new Coordinate(0.5, Double.NaN),
                new Coordinate(1e300, 0.5),
                new Coordinate(0.5, Double.NEGATIVE_INFINITY));
        Geometry triangle = polygon(new Coordinate(0, 0), new Coordinate(1, 0), new Coordinate(0, 1));
        assertThat(locate(PointIndex.of(List.of(triangle)), points)).containsOnly(List.of());
        assertThat(locate(PointIndex.of(List.of()), points)).containsOnly(List.of());
    }

    @Test
    void memoryStaysInProportionWhenLongEdgesAllOverlap() {
        SplittableRandom random = new SplittableRandom(7);
        List<Polygon> fences = IntStream.range(0, 5000)
                .mapToObj(i -> star(random, 0, 0, 1, 100, 8))
                .toList();
        assertThat(PointIndex.of(fences).weight()).isLessThan(20_000_000);
        assertAgreesWithJts(fences, random, 10);
    }

    private static void forSeeds(int seeds, int fences, Function<SplittableRandom, Geometry> maker) {
        for (int seed = 0; seed < seeds; seed++) {
            SplittableRandom random = new SplittableRandom(seed);
            List<Geometry> shapes = new ArrayList<>();
            for (int i = random.nextInt(fences); i >= 0; i--) {
                Geometry shape = maker.apply(random);
                shapes.add(shape.isValid() ? shape : GeometryFixer.fix(shape));
            }
            assertAgreesWithJts(shapes, random, 150);
        }
    }

    private static void assertAgreesWithJts(List<? extends Geometry> fences, SplittableRandom random, int rounds) {
        assertAgrees(fences, random, rounds, SimplePointInAreaLocator::isContained);
    }

    /** Casts a ray over the one ring of a fence, with no rounding. */
    private static boolean isExactlyIn(Coordinate point, Geometry fence) {
        Coordinate[] ring = fence.getCoordinates();
        boolean inside = false;
        for (int i = 1; i < ring.length; i++) {
            Coordinate low = ring[i].y < ring[i - 1].y ? ring[i] : ring[i - 1];
            Coordinate high = ring[i].y < ring[i - 1].y ? ring[i - 1] : ring[i];
            if (point.y < low.y || point.y > high.y) {
                continue;
            }
            int side = minus(high.x, low.x)
                    .multiply(minus(point.y, low.y))
                    .compareTo(minus(high.y, low.y).multiply(minus(point.x, low.x)));
            if (side == 0 && Envelope.intersects(low, high, point)) {
                return true;
            }
            inside ^= side > 0 && point.y < high.y;
        }
        return inside;
    }

    private static BigDecimal minus(double minuend, double subtrahend) {
        return new BigDecimal(minuend).subtract(new BigDecimal(subtrahend));
    }

    private static void assertAgrees(
            List<? extends Geometry> fences,
            SplittableRandom random,
            int rounds,
            BiPredicate<Coordinate, Geometry> isIn) {
        STRtree boxes = new STRtree();
        for (int fence = 0; fence < fences.size(); fence++) {
            boxes.insert(fences.get(fence).getEnvelopeInternal(), fence);
        }
        List<Coordinate> points = awkwardPoints(fences, random, rounds);
        List<List<Integer>> found = locate(PointIndex.of(fences), points);
        for (int i = 0; i < points.size(); i++) {
            Coordinate point = points.get(i);
            List<?> candidates = boxes.query(new Envelope(point));
            List<Integer> expected = candidates.stream()
                    .map(Integer.class::cast)
                    .filter(fence -> isIn.test(point, fences.get(fence)))
                    .sorted()
                    .toList();
            if (!found.get(i).equals(expected)) {
                assertThat(found.get(i)).as("at %s", point).isEqualTo(expected);
            }
        }
    }

    /** On and beside vertices and edges, on the borders and corners of cells, and anywhere. */
    private static List<Coordinate> awkwardPoints(
            List<? extends Geometry> fences, SplittableRandom random, int rounds) {
        Lattice lattice = Lattice.around(new Polygons(fences).bounds());
        List<Coordinate> points = new ArrayList<>();
        for (int round = 0; round < rounds; round++) {
            Geometry fence = fences.get(random.nextInt(fences.size()));
            Coordinate[] vertices = fence.getCoordinates();
            if (vertices.length == 0) {
                continue;
            }
            int edge = random.nextInt(vertices.length - 1);
            Coordinate a = vertices[edge];
            Coordinate b = vertices[edge + 1];
            double share = random.nextInt(8) / 8.0;
            double x = a.x + share * (b.x - a.x);
            double y = a.y + share * (b.y - a.y);
            int mask = -1 << random.nextInt(Lattice.BITS);
            double borderX = lattice.x(Lattice.clamp(lattice.stepsX(x)) & mask);
            double borderY = lattice.y(Lattice.clamp(lattice.stepsY(y)) & mask);
            Envelope box = fence.getEnvelopeInternal();
            double anyX = box.getMinX() + box.getWidth() * random.nextDouble(-0.1, 1.1);
            double anyY = box.getMinY() + box.getHeight() * random.nextDouble(-0.1, 1.1);
            points.add(a);
            for (double pointX : new double[] {x, Math.nextUp(x), borderX, Math.nextDown(borderX), anyX}) {
                for (double pointY : new double[] {y, Math.nextDown(y), borderY, anyY}) {
                    // Beside 0 lie numbers so small that products of them vanish, in JTS too.
                    if (Math.abs(pointX) != Double.MIN_VALUE && Math.abs(pointY) != Double.MIN_VALUE) {
                        points.add(new Coordinate(pointX, pointY));
                    }
                }
            }
        }
        return points;
    }

    private static List<List<Integer>> locate(PointIndex index, List<Coordinate> points) {
        Hits hits = new Hits();
        index.locate(
                points.stream().mapToDouble(Coordinate::getX).toArray(),
                points.stream().mapToDouble(Coordinate::getY).toArray(),
                points.size(),
                hits);
        return IntStream.range(0, points.size())
                .mapToObj(row -> Arrays.stream(hits.fences(), hits.start(row), hits.start(row) + hits.count(row))
                        .boxed()
                        .toList())
                .toList();
    }

    private static Polygon star(SplittableRandom random, double x, double y, double inner, double outer, int points) {
        Coordinate[] vertices = new Coordinate[points];
        for (int i = 0; i < points; i++) {
            double angle = 2 * Math.PI * (i + random.nextDouble(0.9)) / points;
            double radius = random.nextDouble(inner, outer);
            vertices[i] = new Coordinate(x + radius * Math.cos(angle), y + radius * Math.sin(angle));
        }
        return polygon(vertices);
    }

    private static Polygon polygon(Coordinate... vertices) {
        Coordinate[] ring = Arrays.copyOf(vertices, vertices.length + 1);
        ring[vertices.length] = vertices[0];
        return JTS.createPolygon(ring);
    }

    private static JsonNode read(String file) throws IOException {
        return new ObjectMapper().readTree(SharedData.path(file).toFile());
    }

    private static Geometry geometry(JsonNode json) throws IOException {
        JsonParser parser = json.traverse();
        parser.nextToken();
        return Objects.requireNonNull(GeoJsonGeometry.read(parser));
    }
}
