package io.tracklight.operators.fence;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import net.sf.geographiclib.Geodesic;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.GeometryFactory;
import org.locationtech.jts.geom.Point;
import org.locationtech.jts.geom.Polygon;

/**
 * The rules of a geofence as the manual gives them, with no index: each fence is drawn in metres around each position, and
 * measured there.
 */
final class SlowGeofence {
    /** In metres and seconds; 0 is off. */
    record Options(
            double buffer, boolean accuracy, int confirm, int dwell, boolean crossing, int forget, boolean pairing) {}

    record Zone(Coordinate[] ring, String owner) {}

    private static final GeometryFactory FACTORY = new GeometryFactory();

    private static final class Track {
        final Map<String, Integer> insideSince = new HashMap<>();
        final Map<String, Integer> changingSince = new HashMap<>();
        final Set<String> dwelled = new HashSet<>();

        @Nullable
        Coordinate last;

        double lastAccuracy;
        int heard;
    }

    private final Options options;
    private final NavigableMap<String, Zone> zones;
    private final Map<String, Track> tracks = new HashMap<>();

    /** The zones may be edited between positions. */
    SlowGeofence(Options options, NavigableMap<String, Zone> zones) {
        this.options = options;
        this.zones = zones;
    }

    /** Each record as its object, status, fence and length of stay. */
    List<String> take(String id, Coordinate place, int second, double stated, String customer) {
        tracks.values().removeIf(old -> options.forget > 0 && second - old.heard >= options.forget);
        Track track = tracks.computeIfAbsent(id, first -> new Track());
        double accuracy = options.accuracy ? stated : 0;
        List<String> exits = new ArrayList<>();
        List<String> crossings = new ArrayList<>();
        List<String> stays = new ArrayList<>();
        Set<String> fences = new TreeSet<>(zones.keySet());
        fences.addAll(track.insideSince.keySet());
        fences.addAll(track.changingSince.keySet());
        for (String fence : fences) {
            Zone zone = zones.get(fence);
            Integer since = track.insideSince.get(fence);
            if (zone == null || (options.pairing && !zone.owner.equals(customer))) {
                if (since != null) {
                    exits.add("EXIT " + fence + " " + (double) (second - since));
                }
                leave(track, fence);
                continue;
            }
            if (since == null && !track.changingSince.containsKey(fence) && crosses(track, place, accuracy, zone)) {
                crossings.add("CROSS " + fence);
            }
            double beyond = metresOutside(zone, place) - (since == null ? 0 : options.buffer);
            boolean surelyIn = beyond + accuracy <= 0;
            boolean surelyOut = beyond - accuracy > 0;
            if (since == null ? surelyOut : surelyIn) {
                track.changingSince.remove(fence);
            }
            String status = "INSIDE ";
            if (since == null ? surelyIn : surelyOut) {
                int began = track.changingSince.computeIfAbsent(fence, first -> second);
                if (second - began >= options.confirm) {
                    leave(track, fence);
                    if (since == null) {
                        track.insideSince.put(fence, began);
                        status = "ENTER ";
                    } else {
                        exits.add("EXIT " + fence + " " + (double) (began - since));
                    }
                }
            }
            Integer entered = track.insideSince.get(fence);
            if (entered != null) {
                double length = second - entered;
                stays.add(status + fence + " " + length);
                if (options.dwell > 0 && surelyIn && length >= options.dwell && track.dwelled.add(fence)) {
                    stays.add("DWELL " + fence + " " + length);
                }
            }
        }
        track.last = place;
        track.lastAccuracy = accuracy;
        track.heard = second;
        List<String> outside = exits.isEmpty() && stays.isEmpty() ? List.of("OUTSIDE") : List.of();
        return Stream.of(exits, crossings, stays, outside)
                .flatMap(List::stream)
                .map(event -> id + " " + event)
                .toList();
    }

    private static void leave(Track track, String fence) {
        track.insideSince.remove(fence);
        track.changingSince.remove(fence);
        track.dwelled.remove(fence);
    }

    private boolean crosses(Track track, Coordinate place, double accuracy, Zone zone) {
        Coordinate last = track.last;
        return options.crossing
                && last != null
                && FACTORY.createLineString(around(place, last, place))
                        .intersects(FACTORY.createPolygon(around(place, zone.ring)))
                && metresOutside(zone, last) > track.lastAccuracy
                && metresOutside(zone, place) > accuracy;
    }

    /** Negative inside. */
    private static double metresOutside(Zone zone, Coordinate place) {
        Polygon polygon = FACTORY.createPolygon(around(place, zone.ring));
        Point origin = FACTORY.createPoint(new Coordinate(0, 0));
        return (polygon.covers(origin) ? -1 : 1) * polygon.getExteriorRing().distance(origin);
    }

    private static Coordinate[] around(Coordinate origin, Coordinate... points) {
        return Arrays.stream(points)
                .map(point -> Geodesic.WGS84.Inverse(origin.y, origin.x, point.y, point.x))
                .map(way -> new Coordinate(
                        way.s12 * Math.sin(Math.toRadians(way.azi1)), way.s12 * Math.cos(Math.toRadians(way.azi1))))
                .toArray(Coordinate[]::new);
    }
}
