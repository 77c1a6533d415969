package io.tracklight.operators.tracks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.tracklight.geo.Spot;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;

/** The built-in places, which are read when a task first asks. {@code operators/src/build/make-cities} makes them. */
final class Cities {
    static final Places ALL = read();

    private Cities() {}

    private static Places read() {
        List<String> names = new ArrayList<>();
        List<@Nullable String> countries = new ArrayList<>();
        List<Spot> spots = new ArrayList<>();
        try (InputStream packed = requireNonNull(Cities.class.getResourceAsStream("cities.tsv.gz"))) {
            new String(new GZIPInputStream(packed).readAllBytes(), UTF_8)
                    .lines()
                    .filter(line -> !line.startsWith("#"))
                    .map(line -> line.split("\t", -1))
                    .forEach(cells -> {
                        names.add(cells[0]);
                        countries.add(cells[1]);
                        spots.add(new Spot().moveTo(Double.parseDouble(cells[2]), Double.parseDouble(cells[3])));
                    });
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return Places.of(names, countries, spots);
    }
}
