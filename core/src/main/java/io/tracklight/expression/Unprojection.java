package io.tracklight.expression;

import io.tracklight.node.Internal;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.function.UnaryOperator;

/** Takes positions to longitude and latitude. Found by {@code ServiceLoader}, which keeps CRS libraries out of core. */
@Internal
public interface Unprojection {
    /**
     * A thread-safe function from {x, y} in that CRS to {longitude, latitude} in WGS 84, which gives NaN for a position
     * that has none. Empty if the CRS is unknown.
     */
    Optional<UnaryOperator<double[]>> from(int epsg);

    /** As {@link #from}, by the implementation on the class path. */
    static Optional<UnaryOperator<double[]>> find(int epsg) {
        return ServiceLoader.load(Unprojection.class, Unprojection.class.getClassLoader())
                .findFirst()
                .flatMap(unprojection -> unprojection.from(epsg));
    }
}
