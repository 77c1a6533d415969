package io.tracklight.operators.crs;

import io.tracklight.expression.Unprojection;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Lets expressions measure distances in every CRS that can be taken to WGS 84. */
public final class RegistryUnprojection implements Unprojection {
    @Override
    public Optional<UnaryOperator<double[]>> from(int epsg) {
        try {
            return Optional.of(Reprojection.between(Crs.ofEpsg(epsg), Crs.WGS84)::moved);
        } catch (CrsException unknown) {
            return Optional.empty();
        }
    }
}
