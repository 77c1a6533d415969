package io.tracklight.geo;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.SplittableRandom;
import net.sf.geographiclib.Geodesic;
import net.sf.geographiclib.GeodesicData;
import org.junit.jupiter.api.Test;

class SpotTest {
    @Test
    void agreesWithGeographicLibFromCentimetresToTheAntipode() {
        SplittableRandom random = new SplittableRandom(1);
        double worstMetres = 0;
        double worstDegrees = 0;
        for (int i = 0; i < 50_000; i++) {
            double latitude = i % 5 == 0 ? random.nextDouble(89, 90) : random.nextDouble(-90, 90);
            double longitude = i % 3 == 0 ? 180 : random.nextDouble(-180, 180);
            double azimuth = random.nextDouble(360);
            double metres = i % 2 == 0 ? random.nextDouble(1, 250_000) : Math.pow(10, random.nextDouble(-1, 7.29));
            GeodesicData end = Geodesic.WGS84.Direct(latitude, longitude, azimuth, metres);
            Spot from = new Spot().moveTo(longitude, latitude);
            Spot to = new Spot().moveTo(end.lon2, end.lat2);
            worstMetres = Math.max(worstMetres, Math.abs(from.metresTo(to) - metres));
            worstDegrees = Math.max(worstDegrees, Math.abs(Math.IEEEremainder(from.bearingTo(to) - azimuth, 360)));
        }
        assertThat(worstMetres).isLessThan(1e-5);
        assertThat(worstDegrees).isLessThan(1e-4);
    }

    @Test
    void bothSidesOfTheAntimeridianAreOnePlace() {
        Spot east = new Spot().moveTo(180, 10);
        assertThat(east.metresTo(new Spot().moveTo(-180, 10))).isZero();
        assertThat(east.bearingTo(new Spot().moveTo(-180, 10))).isNaN();
    }
}
