package io.tracklight.connector.simulator;

import io.tracklight.data.Hash;
import java.util.Arrays;
import java.util.List;

/** Where simulated objects move. Safe for any thread. */
sealed interface Ground {
    /**
     * Finds an object's position.
     *
     * @param seed the object's own
     * @param metres how far it has travelled
     */
    void locate(int object, long seed, double metres, double[] xy);

    /** The object's number from 0 to 1 for one purpose. */
    static double share(long seed, int purpose) {
        return (Hash.combine(seed, purpose) >>> 11) * 0x1p-53;
    }

    /** Where something is that goes back and forth between 0 and 1. */
    private static double bounced(double way) {
        return Math.abs(way - 2 * Math.rint(way / 2));
    }

    /** Objects cross it in straight lines, and bounce off its sides. Its size is measured across its middle. */
    record Box(double west, double south, double east, double north, double metresWide, double metresHigh)
            implements Ground {
        @Override
        public void locate(int object, long seed, double metres, double[] xy) {
            // Any point of a circle, with no trigonometry, whose last digits differ between machines.
            double tangent = 2 * share(seed, 1) - 1;
            double eastward = (1 - tangent * tangent) / (1 + tangent * tangent);
            double northward = 2 * tangent / (1 + tangent * tangent);
            xy[0] = west + (east - west) * bounced(2 * share(seed, 2) + metres * eastward / metresWide);
            xy[1] = south + (north - south) * bounced(2 * share(seed, 3) + metres * northward / metresHigh);
        }
    }

    /** Objects take the routes in turn. */
    record Routes(List<Route> routes) implements Ground {
        @Override
        public void locate(int object, long seed, double metres, double[] xy) {
            Route route = routes.get(object % routes.size());
            double[] reached = route.reached;
            double length = reached[reached.length - 1];
            // The first object of a route starts at its start.
            double way = (object < routes.size() ? 0 : 2 * share(seed, 1)) + metres / length;
            double along = length * (route.closed ? way - Math.floor(way) : bounced(way));
            int found = Arrays.binarySearch(reached, along);
            int leg = Math.min(found < 0 ? -found - 2 : found, reached.length - 2);
            double part = (along - reached[leg]) / (reached[leg + 1] - reached[leg]);
            xy[0] = route.xs[leg] + part * (route.xs[leg + 1] - route.xs[leg]);
            xy[1] = route.ys[leg] + part * (route.ys[leg + 1] - route.ys[leg]);
        }
    }

    /**
     * A line that objects follow there and back, or round and round if it is closed.
     *
     * @param reached the metres from the start to each vertex, which rise
     */
    record Route(double[] xs, double[] ys, double[] reached, boolean closed) {}
}
