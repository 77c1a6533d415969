package io.tracklight.operators.crs;

import io.tracklight.expression.Unprojection;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.locationtech.jts.geom.Envelope;

/** Lets expressions measure distances in every CRS that can be taken to WGS 84. */
public final class RegistryUnprojection implements Unprojection {
    @Override
    public Optional<UnaryOperator<double[]>> from(int epsg) {
        Crs crs = Crs.ofEpsg(epsg);
        try {
            Envelope area = crs.isBuiltIn() ? new Envelope() : EpsgRegistry.areaOfUse(crs);
            return Optional.of(Reprojection.between(crs, Crs.WGS84, area)::moved);
        } catch (CrsException unknown) {
            return Optional.empty();
        }
    }
}
