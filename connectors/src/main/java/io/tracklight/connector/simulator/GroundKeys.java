package io.tracklight.connector.simulator;

import io.tracklight.expression.Unprojection;
import io.tracklight.geo.Spot;
import io.tracklight.model.Key;
import io.tracklight.model.Settings;
import io.tracklight.model.ValueType;
import io.tracklight.node.PlanContext;
import io.tracklight.text.Numbers;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;

/** Reads and checks the keys that say where simulated objects move. */
final class GroundKeys {
    static final int WGS84 = 4326;

    static final Key<List<Double>> BOX = Key.withDefault(
            "box",
            ValueType.listOf(ValueType.NUMBER),
            "[8.3, 48.95, 8.5, 49.05]",
            "The area, as `[west, south, east, north]`. In EPSG:4326, a west beyond the east spans the antimeridian.");
    static final Key<List<List<List<Double>>>> ROUTES = Key.optional(
            "routes",
            ValueType.listOf(ValueType.listOf(ValueType.listOf(ValueType.NUMBER))),
            "In place of `box`: lines to follow, each a list of `[x, y]`. The objects take them in turn, and go there and"
                    + " back, or round and round where a line ends at its start.");
    static final Key<Integer> EPSG = Key.withDefault(
            "epsg", ValueType.whole(1, Integer.MAX_VALUE), "4326", "The CRS of `box`, `routes` and the positions.");

    private final Settings settings;
    private final PlanContext context;
    private final boolean degrees;
    private final UnaryOperator<double[]> toDegrees;

    GroundKeys(Settings settings, PlanContext context) {
        this.settings = settings;
        this.context = context;
        int epsg = settings.get(EPSG);
        degrees = epsg == WGS84;
        toDegrees = degrees
                ? UnaryOperator.identity()
                : Unprojection.find(epsg)
                        .orElseThrow(() ->
                                context.refuse(settings.span(EPSG), "unknown CRS EPSG:" + epsg, "correct `epsg`"));
    }

    /** In EPSG:4326, its longitudes run on beyond 180°. */
    Ground ground() {
        if (!settings.has(ROUTES)) {
            return box();
        } else if (settings.has(BOX) || settings.get(ROUTES).isEmpty()) {
            throw context.refuse(settings.span(ROUTES), "give either `box` or some `routes`", "remove one of the keys");
        }
        return new Ground.Routes(settings.get(ROUTES).stream().map(this::route).toList());
    }

    private Ground box() {
        List<Double> box = settings.get(BOX);
        if (box.size() != 4 || !(degrees || settings.has(BOX))) {
            throw context.refuse(
                    settings.span(BOX), "`box` needs four numbers in the CRS", "write [west, south, east, north]");
        }
        double west = box.get(0);
        double south = box.get(1);
        double east = box.get(2) + (degrees && box.get(2) < west ? 360 : 0);
        double north = box.get(3);
        spot(west, south, BOX);
        spot(box.get(2), north, BOX);
        if (west >= east || south >= north) {
            throw context.refuse(settings.span(BOX), "`box` has no area", "write [west, south, east, north]");
        }
        double[] middle = {(west + east) / 2, (south + north) / 2};
        double wide = 1000 * metres(middle, new double[] {middle[0] + (east - west) / 1000, middle[1]});
        double high = 1000 * metres(middle, new double[] {middle[0], middle[1] + (north - south) / 1000});
        return new Ground.Box(west, south, east, north, wide, high);
    }

    private Ground.Route route(List<List<Double>> vertices) {
        double[] xs = new double[vertices.size()];
        double[] ys = new double[xs.length];
        double[] reached = new double[xs.length];
        int count = 0;
        Spot last = null;
        for (List<Double> vertex : vertices) {
            if (vertex.size() < 2) {
                throw context.refuse(settings.span(ROUTES), "a position needs two numbers", "write it as [x, y]");
            }
            Spot spot = spot(vertex.get(0), vertex.get(1), ROUTES);
            xs[count] = vertex.get(0);
            ys[count] = vertex.get(1);
            if (last != null) {
                reached[count] = reached[count - 1] + last.metresTo(spot);
                // The short way round.
                xs[count] += degrees ? 360 * Math.rint((xs[count - 1] - xs[count]) / 360) : 0;
            }
            count += last == null || reached[count] > reached[count - 1] ? 1 : 0;
            last = spot;
        }
        if (count < 2) {
            throw context.refuse(
                    settings.span(ROUTES), "a route needs two different positions", "write it as [[x, y], [x, y]]");
        }
        return new Ground.Route(
                xs, ys, Arrays.copyOf(reached, count), vertices.get(0).equals(vertices.get(vertices.size() - 1)));
    }

    private double metres(double[] from, double[] to) {
        double[] a = toDegrees.apply(from);
        double[] b = toDegrees.apply(to);
        return new Spot().moveTo(a[0], a[1]).metresTo(new Spot().moveTo(b[0], b[1]));
    }

    private Spot spot(double x, double y, Key<?> key) {
        double[] place = toDegrees.apply(new double[] {x, y});
        if (!(Math.abs(place[0]) <= 180 && Math.abs(place[1]) <= 90)) {
            throw context.refuse(
                    settings.span(key),
                    "(" + Numbers.toString(x) + ", " + Numbers.toString(y) + ") is out of the range of EPSG:"
                            + settings.get(EPSG),
                    "the longitude or easting comes first; `epsg` gives the CRS");
        }
        return new Spot().moveTo(place[0], place[1]);
    }
}
